'use client';

import { useState, type ReactElement } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { CodeSpans } from '@/components/ui/code-spans';
import { ConfirmDialog, submitOnModEnter } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { ReasonField } from '@/components/ui/reason-field';
import { conventionPaths, suggestedGlob } from '@/server/domain/settings/conventions';
import type { Finding } from './finding';
import type { Dismissal } from './triage';

interface DismissDialogProps {
  finding: Finding;
  open: boolean;
  onClose: () => void;
  onDismiss: (dismissal: Dismissal) => void;
}

export function DismissDialog({
  finding,
  open,
  onClose,
  onDismiss,
}: DismissDialogProps): ReactElement {
  const [reason, setReason] = useState('');
  const [isConvention, setConvention] = useState(false);
  const [globs, setGlobs] = useState(suggestedGlob(finding.file));
  const paths = conventionPaths.safeParse(globs.split('\n').filter((line) => line.trim()));
  return (
    <ConfirmDialog
      open={open}
      title="Dismiss this finding"
      description={<CodeSpans>{finding.title}</CodeSpans>}
      confirmLabel="Dismiss"
      onClose={onClose}
      onConfirm={() => {
        if (isConvention && !paths.success) return;
        onClose();
        onDismiss({ reason, ...(isConvention && { convention: { paths: paths.data } }) });
      }}
    >
      <ReasonField
        hint={
          isConvention
            ? 'This is also the text of the convention, so word it to hold for other code too.'
            : 'It stays dismissed in later reviews, and models are told why.'
        }
        value={reason}
        onChange={setReason}
      />
      <Checkbox
        label="Save as a team convention"
        checked={isConvention}
        onChange={({ target }) => setConvention(target.checked)}
      />
      {isConvention && (
        <Field
          label="Paths"
          hint="Globs, one a line. Models get the convention whenever they review these files, on any branch."
          error={paths.error?.issues[0]?.message}
        >
          <Textarea
            rows={1}
            spellCheck={false}
            placeholder="All files"
            className="field-sizing-content resize-none font-mono text-xs/5!"
            value={globs}
            onChange={({ target }) => setGlobs(target.value)}
            onKeyDown={submitOnModEnter}
          />
        </Field>
      )}
    </ConfirmDialog>
  );
}
