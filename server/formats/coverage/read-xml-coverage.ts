import { posix } from 'node:path';
import { ReportError } from '@/server/formats/report-text';
import { walkXml, type XmlElement } from '@/server/formats/walk-xml';
import { numberIn, recordLine, type Coverage } from './coverage';

const ABSOLUTE = /^([A-Za-z]:)?[\\/]/;

function numberAt({ attributes, line }: XmlElement, name: string): number {
  return numberIn(attributes[name], () => `the attribute ${name} on line ${line}`);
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
      // A method repeats lines of its class, and may add its signature, which the totals leave out.
      if (element.name !== 'line' || enclosing(parents, 'method')) return;
      const path = root === 'report' ? jacocoPath(parents) : coberturaPath(parents, sources);
      const [line, hits] = root === 'report' ? ['nr', 'ci'] : ['number', 'hits'];
      if (path) recordLine(coverage, path, numberAt(element, line), numberAt(element, hits) !== 0);
    },
  });
  return coverage;
}
