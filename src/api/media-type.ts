export type MediaKind = 'json' | 'form' | 'multipart' | 'xml' | 'text' | 'binary';

/** The media type of a Content-Type value, in lower case and without parameters; empty when there is none. */
export function essenceOf(contentType: string | undefined): string {
  if (contentType === undefined) return '';
  const end = contentType.indexOf(';');
  return (end < 0 ? contentType : contentType.slice(0, end)).trim().toLowerCase();
}

export function kindOf(mediaType: string): MediaKind {
  const essence = essenceOf(mediaType);
  if (essence.endsWith('/json') || essence.endsWith('+json')) return 'json';
  if (essence === 'application/x-www-form-urlencoded') return 'form';
  if (essence.startsWith('multipart/')) return 'multipart';
  if (essence.endsWith('/xml') || essence.endsWith('+xml')) return 'xml';
  return essence.startsWith('text/') ? 'text' : 'binary';
}

/** Whether a media type is, or falls under, a range such as `text/*` or `application/*+json`. */
export function matchesRange(range: string, mediaType: string): boolean {
  if (range === mediaType) return true;
  const [type, subtype = ''] = essenceOf(mediaType).split('/');
  const [rangeType, rangeSubtype = '*'] = essenceOf(range).split('/');
  if (rangeType !== '*' && rangeType !== type) return false;
  if (!rangeSubtype.startsWith('*')) return rangeSubtype === subtype;
  return `+${subtype}`.endsWith(rangeSubtype.slice(1));
}
