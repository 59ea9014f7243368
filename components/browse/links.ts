/** A finding in its review, under its lines where the diff shows them. */
export function findingHref(finding: { id: string; reviewId: string }): string {
  return `/reviews/${finding.reviewId}?finding=${finding.id}`;
}

/** A branch's page, on one of its current findings if that is given. */
export function branchHref(topicId: string, findingId?: string): string {
  return `/branches/${topicId}${findingId ? `?finding=${findingId}` : ''}`;
}
