'use client';

import { useLayoutEffect, useRef, type RefObject, type UIEventHandler } from 'react';

const BOTTOM_SLACK_PX = 24;

/** Props for a scrolling box, which then follows `content` only while scrolled to the bottom. */
export function useFollowBottom<Box extends HTMLElement>(
  content: unknown,
): { ref: RefObject<Box | null>; onScroll: UIEventHandler<Box> } {
  const ref = useRef<Box>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  }, [content]);
  return {
    ref,
    onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) {
      following.current = scrollHeight - scrollTop - clientHeight < BOTTOM_SLACK_PX;
    },
  };
}
