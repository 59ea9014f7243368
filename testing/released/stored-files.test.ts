import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { localContext } from '@/server/api/local-context';
import { appRouter } from '@/server/api/router';
import { readConfigFile } from '@/server/cli/input/read-user-file';
import { CONFIG_ROOT_KEY } from '@/server/domain/settings/config';
import { mergeLayers } from '@/server/domain/settings/config-layers';
import { useApp } from '@/testing/app';
import { readTree } from '@/testing/read-tree';
import { releasedPath, releasedText } from './recording';
import { unpackRelease } from './unpack';

const app = useApp();

/** All that the release said of each review, but for what it did not write into the file. */
function exportedReviews(repository: string, reports: Record<string, any>) {
  return Object.values(reports)
    .filter(({ run }) => run.repository === repository)
    .flatMap(({ reviews }) => reviews)
    .map(({ filtered_findings: _filtered, findings, ...review }) => ({
      ...review,
      findings: findings.map(
        ({ status: _a, status_reason: _b, lifecycle: _c, raised_by: _d, ...written }: any) =>
          written,
      ),
    }));
}

it("imports the release's review tree whole", async () => {
  const { shop, read } = unpackRelease();
  const api = appRouter.createCaller(localContext(app));
  const { repository } = await api.repositories.add({ source: shop.path });
  const files = Object.entries(readTree(releasedPath('reviews'))).map(([name, text]) => ({
    name,
    base64: Buffer.from(text).toString('base64'),
  }));
  const { reviews, errors, warnings } = await api.reviews.import({
    repositoryId: repository.id,
    files,
  });

  expect(errors).toEqual([]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining('9f3c2ab is not in this') }]);
  const expected = exportedReviews(shop.path, parse(read('reports.yaml')));
  expect(reviews).toHaveLength(36);
  for (const review of expected) {
    expect(
      reviews.find(({ id }) => id === review.id),
      review.id,
    ).toMatchObject(review);
  }
});

it("gives the release's settings file the meaning that it had", async () => {
  const config = mergeLayers({ command_line: await readConfigFile(releasedPath('config.yaml')) });
  expect({ [CONFIG_ROOT_KEY]: config }).toMatchObject(
    JSON.parse(releasedText('effective-config.json')),
  );
});
