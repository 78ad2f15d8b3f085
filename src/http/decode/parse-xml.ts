import { createRequire } from 'node:module';
import type * as FastXml from 'fast-xml-parser';

export interface XmlElement {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

/** The parser's ordered form: the one key besides `:@` is the element's name, or `#text`. */
type XmlNode = Record<string, XmlNode[]> & { '#text'?: string; ':@'?: Record<string, string> };

const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

let parser: FastXml.XMLParser | undefined;

/** Undefined unless the text is one well-formed element that holds no declarations and no CDATA. */
export function parseXml(text: string): XmlElement | undefined {
  if (text.includes('<!')) return undefined;
  parser ??= new (createRequire(import.meta.url)('fast-xml-parser') as typeof FastXml).XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    processEntities: false,
    trimValues: false,
  });
  try {
    const { children } = elementOf('', parser.parse(text, true) as XmlNode[]);
    return children.length === 1 ? children[0] : undefined;
  } catch {
    return undefined;
  }
}

function elementOf(name: string, nodes: readonly XmlNode[], attributes: Record<string, string> = {}): XmlElement {
  return {
    name,
    attributes: new Map(Object.entries(attributes).map(([key, value]) => [key, unescapeXml(value)])),
    children: nodes.flatMap((node) => {
      const child = Object.keys(node).find((key) => key !== ':@' && key !== '#text');
      return child === undefined ? [] : elementOf(child, node[child] ?? [], node[':@']);
    }),
    text: unescapeXml(nodes.map((node) => node['#text'] ?? '').join('')),
  };
}

function unescapeXml(text: string): string {
  return text.replace(/&(?:#(\w+)|(lt|gt|amp|quot|apos));/g, (_, code?: string, name: string = '') =>
    code === undefined ? (ENTITIES[name] ?? '') : String.fromCodePoint(Number(`0${code}`)),
  );
}
