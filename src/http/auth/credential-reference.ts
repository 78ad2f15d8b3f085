/** Where a credential goes, and the environment variable that stands for its value in anything that is saved. */
export interface CredentialReference {
  readonly in: 'header' | 'query';
  readonly name: string;
  readonly variable: string;
}

export const DEFAULT_USER = 'default';

export function credentialReference(user: string, place: CredentialReference['in'], name: string): CredentialReference {
  const words = user === DEFAULT_USER ? name : `${user}_${name}`;
  // Other alphabets are spelled in hex, so that two such names do not share a variable.
  const ascii = words.replace(/[^\0-\x7f]/g, (character) => character.charCodeAt(0).toString(16));
  return { in: place, name, variable: `APISPAR_${ascii.toUpperCase().replace(/\W/g, '_')}` };
}
