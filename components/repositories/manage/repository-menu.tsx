'use client';

import { Ellipsis, FolderInput, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { MoveDialog } from './move-dialog';
import { RemoveDialog } from './remove-dialog';
import { RenameDialog } from './rename-dialog';
import type { Repository } from './repository';

export function RepositoryMenu({ repository }: { repository: Repository }): ReactElement {
  const [dialog, setDialog] = useState<'rename' | 'move' | 'remove' | null>(null);
  const props = { repository, onClose: () => setDialog(null) };
  return (
    <>
      <Menu trigger={<Button icon={Ellipsis} className="px-2!" aria-label="Manage repository" />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
          Rename…
        </MenuItem>
        <MenuItem icon={FolderInput} onSelect={() => setDialog('move')}>
          Move…
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setDialog('remove')}>
          Remove…
        </MenuItem>
      </Menu>
      {dialog === 'rename' && <RenameDialog {...props} />}
      {dialog === 'move' && <MoveDialog {...props} />}
      {dialog === 'remove' && <RemoveDialog {...props} />}
    </>
  );
}
