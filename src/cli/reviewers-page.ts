import Mustache from "mustache";
import { dayOf } from "../git/period.js";
import { COMMIT_WEIGHT, FILE_WEIGHT } from "../git/reviewer-ranking.js";
import { clip } from "../model/words.js";
import { SHALLOW } from "../tools/git/git-tool.js";
import type { Recommendation } from "../tools/git/reviewers.js";
import { readPacked } from "../workspace/runtime/packed.js";

const ENGLISH = {
  title: "Recommended reviewers",
  formula: "Score = 0.6 × share of commits + 0.4 × files touched, relative to the top contributor",
  period: "Period",
  allHistory: "first commit",
  today: "today",
  files: "Files",
  commits: "Commits",
  reviewer: "Reviewer",
  score: "Score",
  commitShare: "Share of commits",
  filesTouched: "Files touched",
  ownedFiles: "Files owned",
  callers: "Callers written",
  lastCommit: "Last commit",
  codeOwners: "Code owners",
  callerAuthors: "Authors of the affected callers",
  nobody: "No candidate changed these files in this period.",
  shallow: "This clone is shallow, so older history is missing.",
};

const LABELS: Readonly<Record<"en" | "ko", typeof ENGLISH>> = {
  en: ENGLISH,
  ko: {
    title: "추천 리뷰어",
    formula: "점수 = 0.6 × 커밋 비율 + 0.4 × 수정한 파일 수(최다 기여자 대비)",
    period: "기간",
    allHistory: "첫 커밋",
    today: "오늘",
    files: "파일",
    commits: "커밋",
    reviewer: "리뷰어",
    score: "점수",
    commitShare: "커밋 비율",
    filesTouched: "수정한 파일",
    ownedFiles: "담당 파일",
    callers: "작성한 호출부",
    lastCommit: "마지막 커밋",
    codeOwners: "코드 소유자",
    callerAuthors: "영향받는 호출부의 작성자",
    nobody: "이 기간에 해당 파일을 수정한 후보가 없습니다.",
    shallow: "얕은 클론이므로 이전 기록이 빠져 있습니다.",
  },
};

export const LOCALES = Object.keys(LABELS) as (keyof typeof LABELS)[];

// All that comes from the repository is escaped as HTML, the chart's data too: no script is built from it.
const TEMPLATE = `<!doctype html>
<html lang="{{locale}}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{{label.title}}: {{project}}</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin-bottom: 0; overflow-wrap: anywhere; }
h2 { font-size: 1rem; margin: 1.5rem 0 0; }
p, small { color: #59636e; margin: .25rem 0; }
figure { position: relative; margin: 1.5rem 0; height: {{height}}px; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .6rem; border-bottom: 1px solid #d1d9e0; text-align: right; word-break: keep-all; }
td { white-space: nowrap; }
.person { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 12rem; }
</style>
</head>
<body>
<h1>{{label.title}}: {{project}}</h1>
<p>{{label.period}}: {{since}} – {{until}} · {{label.files}}: {{files_total}} · {{label.commits}}: {{commits_total}}</p>
<p>{{label.formula}}</p>
{{#isShallow}}<p>{{label.shallow}}</p>{{/isShallow}}
{{^rows.length}}<p><strong>{{label.nobody}}</strong></p>{{/rows.length}}
{{#rows.length}}
<figure><canvas role="img" aria-label="{{label.title}}" data-chart="{{chart}}"></canvas></figure>
<div class="scroll"><table>
<thead><tr><th>#</th><th class="person">{{label.reviewer}}</th><th>{{label.score}}</th><th>{{label.commits}}</th><th>{{label.commitShare}}</th><th>{{label.filesTouched}}</th><th>{{label.ownedFiles}}</th>{{#callers_total}}<th>{{label.callers}}</th>{{/callers_total}}<th>{{label.lastCommit}}</th></tr></thead>
<tbody>
{{#rows}}
<tr><td>{{rank}}</td><td class="person"><bdi>{{name}}</bdi><br><small>{{email}}</small></td><td>{{score}}</td><td>{{commits}}</td><td>{{share}}</td><td>{{files_touched}}</td><td>{{owned_files}}</td>{{#callers_total}}<td>{{callers_authored}}</td>{{/callers_total}}<td>{{day}}</td></tr>
{{/rows}}
</tbody>
</table></div>
<script>{{{library}}}</script>
<script>
const canvas = document.querySelector("canvas");
const { data, axis } = JSON.parse(canvas.dataset.chart);
new Chart(canvas, {
  type: "bar",
  data,
  options: {
    indexAxis: "y",
    animation: false,
    maintainAspectRatio: false,
    scales: {
      x: { stacked: true, min: 0, max: 1, title: { display: true, text: axis } },
      y: { stacked: true, grid: { display: false }, ticks: { autoSkip: false } },
    },
  },
});
</script>
{{/rows.length}}
{{#owners}}<h2>{{label.codeOwners}}</h2><p>{{owners}}</p>{{/owners}}
{{#authors}}<h2>{{label.callerAuthors}}</h2><p>{{authors}}</p>{{/authors}}
</body>
</html>
`;

/** One page that needs no other file and no network. */
export function reviewersPage(project: string, reply: Recommendation, locale: keyof typeof LABELS): string {
  const label = LABELS[locale];
  const { reviewers } = reply;
  const library = readPacked("chart.js/dist/chart.umd.min.js").toString();
  const datasets = [
    {
      label: `${COMMIT_WEIGHT} × ${label.commitShare}`,
      backgroundColor: "#0969da",
      data: reviewers.map((each) => COMMIT_WEIGHT * each.commit_share),
    },
    {
      label: `${FILE_WEIGHT} × ${label.filesTouched}`,
      backgroundColor: "#e8a33d",
      data: reviewers.map((each) => FILE_WEIGHT * each.file_share),
    },
  ];
  return Mustache.render(TEMPLATE, {
    ...reply,
    project,
    locale,
    label,
    isShallow: reply.note?.includes(SHALLOW),
    since: reply.since ? dayOf(reply.since) : label.allHistory,
    until: reply.until ? dayOf(reply.until) : label.today,
    height: 110 + 34 * reviewers.length,
    library: library.replace(/^\/\/# sourceMappingURL=.*/m, ""),
    chart: JSON.stringify({
      data: { labels: reviewers.map(({ name }) => clip(name, 40)), datasets },
      axis: label.score,
    }),
    rows: reviewers.map((reviewer, at) => ({
      ...reviewer,
      rank: at + 1,
      score: reviewer.score.toFixed(3),
      share: `${Math.round(reviewer.commit_share * 100)}%`,
      day: reviewer.last_commit_date.slice(0, 10),
    })),
    owners: reply.code_owners.map(({ owner, files }) => `${owner} (${files})`).join(", "),
    authors: reply.caller_authors.map(({ name, callers_authored }) => `${name} (${callers_authored})`).join(", "),
  });
}
