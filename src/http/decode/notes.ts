/** What reading a request finds, besides its values. */
export interface Notes {
  /** Pointers to the inputs that servers read in different ways, so that nothing there is certain. */
  readonly doubts: string[];
}
