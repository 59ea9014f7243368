import { Files } from 'lucide-react';
import type { ReactElement } from 'react';
import { List } from '@/components/ui/list';
import { Section } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';
import type { FileStatus } from '@/server/domain/reviews/change';
import type { ReviewDetail } from './review-detail';

interface FileGroup {
  title: string;
  description: string;
  files: { path: string; reason?: string | null }[];
}

function groupsOf({ review, files }: ReviewDetail): FileGroup[] {
  const withStatus = (wanted: FileStatus): FileGroup['files'] =>
    files.filter(({ status }) => status === wanted);
  const named = (paths: string[] = []): FileGroup['files'] => paths.map((path) => ({ path }));
  const reused = new Set(withStatus('reused').map(({ path }) => path));
  const own = new Set(review.files);
  return [
    {
      title: 'Skipped',
      description: 'These changed, but were not reviewed.',
      files: withStatus('skipped'),
    },
    {
      title: 'Reviewed',
      description: 'What this review covers.',
      files: named(review.files.filter((path) => !reused.has(path))),
    },
    {
      title: 'Reused',
      description: 'These are the same as in an earlier review, whose results still hold.',
      files: withStatus('reused'),
    },
    {
      title: 'Left to the other reviewers',
      description: 'Reviewed in the same run, but not by this reviewer.',
      files: withStatus('reviewed').filter(({ path }) => !own.has(path)),
    },
    {
      title: 'Read for context',
      description: 'What a model opened or found with its tools.',
      files: named(review.details.filesRead),
    },
  ];
}

export function FilesTab({ detail }: { detail: ReviewDetail }): ReactElement {
  const groups = groupsOf(detail).filter(({ files }) => files.length > 0);
  return (
    <div className="max-w-4xl space-y-6">
      {groups.length === 0 && <EmptyState icon={Files} title="This review names no file" />}
      {groups.map(({ title, description, files }) => (
        <Section key={title} title={title} description={description} count={files.length}>
          <List>
            {files.map(({ path, reason }, index) => (
              <li
                key={index}
                className="flex flex-wrap justify-between gap-x-4 px-4 py-2 wrap-anywhere"
              >
                <code className="text-xs/5">{path}</code>
                {reason && <span className="text-muted">{reason}</span>}
              </li>
            ))}
          </List>
        </Section>
      ))}
    </div>
  );
}
