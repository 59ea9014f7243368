import { useSyncExternalStore, type ReactElement } from 'react';
import { SECTIONS } from '@/components/settings/fields';

const TITLES = [...Object.keys(SECTIONS), 'History'];

/** A little below where a link's target comes to rest. */
const READING_LINE_PX = 120;

function onScroll(listener: () => void): () => void {
  window.addEventListener('scroll', listener, { passive: true });
  return () => window.removeEventListener('scroll', listener);
}

function titleInView(): string | undefined {
  const passed = TITLES.findLast((title) => {
    const section = document.getElementById(title.toLowerCase());
    return section && section.getBoundingClientRect().top < READING_LINE_PX;
  });
  return passed ?? TITLES[0];
}

export function SectionLinks(): ReactElement {
  const current = useSyncExternalStore(onScroll, titleInView);
  return (
    <nav
      aria-label="Sections"
      className="-mx-2 flex shrink-0 flex-wrap gap-0.5 md:sticky md:top-6 md:w-32 md:flex-col md:self-start"
    >
      {TITLES.map((title) => (
        <a
          key={title}
          href={`#${title.toLowerCase()}`}
          aria-current={title === current ? 'location' : undefined}
          className="rounded-md px-2 py-1 text-muted hover:text-ink md:aria-[current]:bg-hover md:aria-[current]:text-ink"
        >
          {title}
        </a>
      ))}
    </nav>
  );
}
