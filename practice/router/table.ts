type Id = string | number | bigint;

interface Entry<Row> {
  row: Row;
  weight: number;
  usedAt: number;
}

const CAPACITY = 30_000;

/** Rows in order of creation. A full table forgets the tenth that has gone unused longest, but never a seeded row. */
export class Table<Row extends { id: Id }> {
  private readonly entries = new Map<string, Entry<Row>>();
  private seededIds = new Set<string>();
  private added = 0;
  private clock = 0;
  private load = 0;

  constructor(private readonly onRemove?: (row: Row) => void) {}

  get size(): number {
    return this.entries.size;
  }

  nextSerial(): number {
    return ++this.added;
  }

  /** A large row counts as `weight` ordinary ones. */
  add(row: Row, weight = 1): Row {
    if (this.load + weight > CAPACITY) this.evict();
    this.entries.set(String(row.id), { row, weight, usedAt: ++this.clock });
    this.load += weight;
    return row;
  }

  get(id: Id | undefined): Row | undefined {
    const entry = this.entries.get(String(id));
    if (entry) entry.usedAt = ++this.clock;
    return entry?.row;
  }

  remove(id: Id): void {
    const entry = this.entries.get(String(id));
    if (!entry) return;
    this.entries.delete(String(id));
    this.load -= entry.weight;
    this.onRemove?.(entry.row);
  }

  *rows(): Generator<Row> {
    for (const { row } of this.entries.values()) yield row;
  }

  markSeeded(): void {
    this.seededIds = new Set(this.entries.keys());
  }

  seeded(): Row[] {
    return [...this.seededIds].flatMap((id) => this.entries.get(id)?.row ?? []);
  }

  created(): Row[] {
    return [...this.rows()].filter(({ id }) => !this.seededIds.has(String(id)));
  }

  private evict(): void {
    for (const [id] of [...this.entries].sort(([, a], [, b]) => a.usedAt - b.usedAt)) {
      if (this.load <= CAPACITY * 0.9) return;
      if (!this.seededIds.has(id)) this.remove(id);
    }
  }
}
