const part = encodeURIComponent;

export const links = {
  job: (id: string, tab = ""): string => `#/jobs/${part(id)}${tab && `/${tab}`}`,
  finding: (id: string): string => `#/findings/${part(id)}`,
  /** `job` is the one whose verdict leads, where that is not the episode's own. */
  episode: (id: string, place: { job?: string; step?: number; change?: string } = {}): string => {
    const query = Object.entries(place).flatMap(([name, value]) => (value ? `${name}=${part(value)}` : []));
    return `#/episodes/${part(id)}${query.length > 0 ? `?${query.join("&")}` : ""}`;
  },
  /** `seen` is for a link from a page that shows the verdict. */
  review: (jobId: string, episodeId: string, { seen = false } = {}): string =>
    `#/review?${jobId && `job=${part(jobId)}&`}episode=${part(episodeId)}${seen ? "&seen=1" : ""}`,
  request: (id: string): string => `#/requests/${part(id)}`,
  suite: (name: string): string => `#/suites/${part(name)}`,
  jobOnSuite: (name: string): string => `#/jobs/new?suite=${part(name)}`,
  reproduce: (jobId: string, findingId: string): string =>
    `#/jobs/new?kind=reproduce&from=${part(jobId)}&finding=${part(findingId)}`,
  seed: (jobId: string, taskId: string, seedId: string): string =>
    `#/jobs/${part(jobId)}/seeds/${part(taskId)}/${part(seedId)}`,
};
