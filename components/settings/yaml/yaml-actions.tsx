import { Download, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { fieldStates, type Settings } from '@/components/settings/draft';
import { useDraft } from '@/components/settings/use-draft';
import { Button } from '@/components/ui/button';
import { toast } from '@/components/ui/toast';
import { ExportDialog } from './export-dialog';
import { ImportDialog, type Imported } from './import-dialog';
import { importedEntries } from './imported-entries';

export function YamlActions(props: {
  repositoryId: string | null;
  settings: Settings;
}): ReactElement {
  const draft = useDraft(props.repositoryId, props.settings);
  const [dialog, setDialog] = useState<'import' | 'export' | null>(null);
  const close = (): void => setDialog(null);

  function fillIn({ values, warnings }: Imported): void {
    const { entries, keptWebhook } = importedEntries(props.settings, values);
    draft.edit(entries);
    close();
    if (!fieldStates(props.settings, entries).some(({ isChanged }) => isChanged))
      toast.info('Nothing in the file differs from the saved settings');
    if (keptWebhook) toast.info('The file has no webhook URL, so the saved one stays');
    if (warnings.length > 0) toast.error(warnings.join('\n'));
  }

  return (
    <>
      <Permitted to="settings.edit">
        <Button icon={Upload} onClick={() => setDialog('import')}>
          Import
        </Button>
      </Permitted>
      <Button icon={Download} onClick={() => setDialog('export')}>
        Export
      </Button>
      {dialog === 'import' && <ImportDialog onImport={fillIn} onClose={close} />}
      {dialog === 'export' && <ExportDialog repositoryId={props.repositoryId} onClose={close} />}
    </>
  );
}
