import type { Outputs } from '@/components/api/trpc';

export type Repository = Outputs['repositories']['get']['repository'];

export interface RepositoryDialogProps {
  repository: Repository;
  onClose: () => void;
}
