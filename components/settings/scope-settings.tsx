import { useEffect, type ReactElement } from 'react';
import { Section } from '@/components/ui/section';
import { toast } from '@/components/ui/toast';
import type { Settings } from './draft';
import { FileNotices } from './form/file-notices';
import { SectionLinks } from './form/section-links';
import { useLinkTarget } from './form/use-link-target';
import { SettingsForm } from './settings-form';
import { SettingsHistory } from './settings-history';
import { hasUnsavedChanges, useDraft } from './use-draft';

export function ScopeSettings(props: {
  repositoryId: string | null;
  settings: Settings;
}): ReactElement {
  const { repositoryId, settings } = props;
  const draft = useDraft(repositoryId, settings);
  const linkTarget = useLinkTarget();
  // The browser looked for the link's target before the settings had loaded.
  useEffect(() => {
    document.getElementById(linkTarget)?.scrollIntoView();
  }, [linkTarget]);
  useEffect(() => {
    return () => {
      if (!hasUnsavedChanges(repositoryId)) return;
      toast.info('You left settings unsaved. They wait for you there until this tab is closed.');
    };
  }, [repositoryId]);

  return (
    <div className="flex flex-col gap-x-8 gap-y-4 md:flex-row">
      <SectionLinks />
      <div className="min-w-0 flex-1 space-y-8">
        {repositoryId && <FileNotices repositoryId={repositoryId} settings={settings} />}
        <SettingsForm repositoryId={repositoryId} settings={settings} draft={draft} />
        {/* Tall enough to scroll to the top, as every other section can. */}
        <div id="history" className="md:min-h-[calc(100dvh-9rem)]">
          <Section title="History">
            <SettingsHistory repositoryId={repositoryId} />
          </Section>
        </div>
      </div>
    </div>
  );
}
