import type { ReactElement, ReactNode } from 'react';
import { useDenial } from '@/components/access/use-access';
import { useHotkey } from '@/components/ui/hotkeys';
import { Notice } from '@/components/ui/notice';
import { Card, Section } from '@/components/ui/section';
import type { Settings } from './draft';
import { SECTIONS } from './fields';
import { InheritedConventions } from './form/inherited-conventions';
import { SaveBar } from './form/save-bar';
import { SectionRows } from './form/section-rows';
import { useSaving } from './form/use-saving';
import { ModelConnection } from './models/model-connection';
import { VariableStatus } from './models/variable-status';
import { ThresholdTuning } from './threshold-tuning';
import type { Draft } from './use-draft';

interface SettingsFormProps {
  repositoryId: string | null;
  settings: Settings;
  draft: Draft;
}

function WebhookAdvice({ isSet }: { isSet: boolean }): ReactElement {
  return (
    <div className="space-y-2 bg-subtle px-4 py-3">
      <p className="text-muted">
        Anyone who has a webhook URL can post to it, and one saved here is stored in the database.
        Prefer this variable in the server’s environment. It is used when no URL is set here.
      </p>
      <VariableStatus name="FIXPOINT_WEBHOOK_URL" isSet={isSet} />
    </div>
  );
}

export function SettingsForm(props: SettingsFormProps): ReactElement {
  const { repositoryId, settings, draft } = props;
  const saving = useSaving(repositoryId, settings, draft);
  const denial = useDenial('settings.edit');
  useHotkey('mod+s', 'Save settings', saving.save, { enabled: !denial });
  const footers: Record<string, ReactNode> = {
    Thresholds: <ThresholdTuning repositoryId={repositoryId} draft={draft} />,
    Conventions: <InheritedConventions {...props} />,
    // A new version drops the results of a test of the old one.
    Models: <ModelConnection key={settings.version} {...props} />,
    Integrations: <WebhookAdvice isSet={settings.hasWebhookVariable} />,
  };
  return (
    <form
      noValidate
      className="@container space-y-8"
      onSubmit={(event) => {
        event.preventDefault();
        saving.save();
      }}
    >
      {denial && <Notice title="You can read these settings, but not change them">{denial}</Notice>}
      {Object.entries(SECTIONS).map(([title, fields]) => (
        <div key={title} id={title.toLowerCase()}>
          <Section title={title}>
            <Card className="divide-y overflow-clip">
              <SectionRows {...props} title={title} fields={fields} isReadOnly={!!denial} />
              {footers[title]}
            </Card>
          </Section>
        </div>
      ))}
      {draft.changed.length > 0 && <SaveBar changed={draft.changed} saving={saving} />}
    </form>
  );
}
