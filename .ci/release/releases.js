/** The released commits. What was written against any of them must keep working. */
export const RELEASES = ['240e8a71d5eaaead535edbfbaf4ef6ddac8ce13c']
