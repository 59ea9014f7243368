import { expect, type Page } from '@playwright/test';

export function expectVerdict(page: Page, text: string) {
  return expect(page.getByRole('status', { name: 'Verdict' })).toHaveText(text, {
    timeout: 90_000,
  });
}

export function cardAt(page: Page, location: string) {
  return page.getByRole('article').filter({ hasText: location });
}

export function itemsOf(page: Page, list: string) {
  return page.getByRole('list', { name: list }).getByRole('listitem');
}

/** The Undo button of the toast that says `text`. */
export function undoInToast(page: Page, text: string) {
  return page
    .getByRole('region', { name: 'Notifications' })
    .locator('div', { hasText: text })
    .getByRole('button', { name: 'Undo' });
}
