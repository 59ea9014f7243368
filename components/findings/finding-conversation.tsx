'use client';

import type { ReactElement } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { count } from '@/server/domain/words';
import type { Finding } from './finding';
import { QuestionForm } from './question-form';
import { QuestionList } from './question-list';
import { useConversation } from './use-conversation';

/** Folded to one line, except for someone who is taking part. */
export function FindingConversation({ finding }: { finding: Finding }): ReactElement | null {
  const { draft, hasAsked } = useConversation(finding);
  const { questions } = finding;
  if (questions.length === 0 && draft === null) return null;
  const takesPart = hasAsked || draft !== null;
  const unanswered = questions.filter(({ status }) => status !== 'answered').length;
  const summary = `${count(questions.length, 'question')} to the reviewer`;
  return (
    <div className="space-y-2 border-t px-4 py-1.5">
      {questions.length > 0 && (
        <Disclosure
          defaultOpen={takesPart}
          summary={unanswered > 0 ? `${summary}, ${unanswered} without an answer` : summary}
        >
          <QuestionList finding={finding} />
        </Disclosure>
      )}
      {draft !== null && <QuestionForm finding={finding} />}
    </div>
  );
}
