import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { refuseDepth, ReportError } from '@/server/formats/report-text';
import { numberIn, recordLine, type Coverage } from './coverage';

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
function walkXml(xml: string, visitor: XmlVisitor): void {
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

const ABSOLUTE = /^([A-Za-z]:)?[\\/]/;

function numberAt({ attributes, line }: XmlElement, name: string): number {
  return numberIn(attributes[name], `the attribute ${name} on line ${line}`);
}

function enclosing(parents: XmlElement[], name: string): XmlElement['attributes'] | undefined {
  return parents.findLast((parent) => parent.name === name)?.attributes;
}

/** With several source folders, the report does not say which one a file is in. */
function coberturaPath(parents: XmlElement[], sources: string[]): string | null {
  const filename = enclosing(parents, 'class')?.filename;
  if (!filename) return null;
  return sources.length === 1 && !ABSOLUTE.test(filename) ? `${sources[0]}/${filename}` : filename;
}

function jacocoPath(parents: XmlElement[]): string | null {
  const name = enclosing(parents, 'sourcefile')?.name;
  return name ? posix.join(enclosing(parents, 'package')?.name ?? '', posix.basename(name)) : null;
}

/** Cobertura, whose root is `coverage`, and JaCoCo, whose root is `report`. */
export function readXmlCoverage(xml: string): Coverage {
  const coverage: Coverage = new Map();
  const sources: string[] = [];
  walkXml(xml, {
    text(text, parents) {
      if (parents.at(-1)?.name === 'source' && text.trim()) sources.push(text.trim());
    },
    element(element, parents) {
      const root = (parents[0] ?? element).name;
      if (root !== 'coverage' && root !== 'report') {
        throw new ReportError(`it is XML, but <${root}> starts neither Cobertura nor JaCoCo`);
      }
      if (element.name !== 'line') return;
      const path = root === 'report' ? jacocoPath(parents) : coberturaPath(parents, sources);
      const [line, hits] = root === 'report' ? ['nr', 'ci'] : ['number', 'hits'];
      if (path) recordLine(coverage, path, numberAt(element, line), numberAt(element, hits) !== 0);
    },
  });
  return coverage;
}
