import { SaxesParser } from 'saxes';
import { refuseDepth, ReportError } from './report-text';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  /** The line of the XML file that it is on. */
  line: number;
}

export interface XmlVisitor {
  /** `parents` runs from the root inward. */
  element(element: XmlElement, parents: XmlElement[]): void;
  text(text: string, parents: XmlElement[]): void;
}

/** Streams through a document. Nothing that its DOCTYPE names is fetched or expanded. */
export function walkXml(xml: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  const parents: XmlElement[] = [];
  parser.on('error', (error) => {
    throw new ReportError(`its XML is broken at ${error.message}`);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw new ReportError('it declares XML entities');
  });
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, line: parser.line };
    visitor.element(element, parents);
    refuseDepth(parents.push(element));
  });
  parser.on('closetag', () => parents.pop());
  parser.on('text', (text) => visitor.text(text, parents));
  parser.on('cdata', (text) => visitor.text(text, parents));
  parser.write(xml.trimStart()).close();
}
