<style>
@raw
:root { color-scheme: light; --text: #1c2530; --muted: #566270; --line: #dde2e7; --wash: #f4f6f8; --accent: #0072b2; }
* { box-sizing: border-box; }
body { margin: 0; background: var(--wash); color: var(--text); overflow-wrap: break-word;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; }
main { max-width: 920px; margin: 32px auto; padding: 48px 56px; background: #fff; border: 1px solid var(--line); }
h1 { margin: 0 0 .7em; font-size: 1.75em; line-height: 1.2; letter-spacing: -.01em; }
h2 { margin: 1.9em 0 .5em; font-size: 1.15em; line-height: 1.3; break-after: avoid; }
p, ul, dl, pre, .table { margin: .7em 0; }
ul { padding-left: 1.2em; }
li { margin: .25em 0; }
li::marker { color: var(--muted); }
hr { border: 0; border-top: 1px solid var(--line); break-after: page; }
.lead { margin: 0 0 1em; padding: .75em 1em; font-size: 1.15em; font-weight: 600; line-height: 1.4;
  border-left: 4px solid var(--accent); background: #edf5fa; }
.lead.bad { border-left: 6px double #d55e00; background: #fdf1e7; }
.highlights { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: .7em; }
.highlights p { margin: 0; padding: .6em .8em; border: 1px solid var(--line); }
.highlights span { display: block; color: var(--muted); font-size: .85em; }
.highlights strong { display: block; font-size: 1.5em; line-height: 1.3; font-variant-numeric: tabular-nums; }
.signatures { display: grid; grid-template-columns: repeat(auto-fit, minmax(20em, 1fr)); column-gap: 2.5em; }
.sign-off .signatures p { display: grid; grid-template-columns: 3fr 1.4fr 2.6fr; gap: .7em; margin: 0; padding-top: 2.8em; }
.signatures span { border-top: 1px solid var(--text); color: var(--muted); }
.sign-off dl div { grid-template-columns: 7.5em minmax(0, 1fr); padding: .1em 0; border: 0; }
.footnote { margin-top: 1.4em; color: var(--muted); font-size: .85em; }
pre { padding: .7em 1em; background: var(--wash); white-space: pre-wrap; overflow-wrap: anywhere;
  font: .87em/1.45 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
dl div { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3fr); gap: 1em; padding: .3em 0;
  border-bottom: 1px solid var(--line); break-inside: avoid; }
dt { color: var(--muted); }
dd { margin: 0; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .93em; font-variant-numeric: tabular-nums; }
th, td { padding: .35em .55em; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
th { color: var(--muted); font-weight: 600; vertical-align: bottom; border-bottom-color: var(--muted); }
th:first-child, td:first-child { padding-left: 0; }
th:last-child, td:last-child { padding-right: 0; }
tr { break-inside: avoid; }
tr.total { font-weight: 600; }
time { white-space: nowrap; }
.number { text-align: right; }
td.short { white-space: nowrap; }
td.long { min-width: 11em; overflow-wrap: anywhere; }
.sign-off + .details { margin-top: 2.5em; border-top: 2px solid var(--text); }
figure { margin: 1.6em 0; break-inside: avoid; }
figcaption { margin-bottom: .5em; font-weight: 600; font-size: .95em; }
svg { display: block; width: 100%; max-width: 840px; height: auto; }
svg.phone { display: none; max-width: 460px; }
svg path:has(title):hover { stroke: var(--text); stroke-width: 1.5; }

@media screen and (min-width: 1080px) {
  main:has(.sign-off) { max-width: 1040px; }
  .sign-off { columns: 2; column-gap: 40px; font-size: 14px; }
  .sign-off section { break-inside: avoid; }
  .sign-off .wide { column-span: all; }
  .sign-off h2 { margin: 0; padding-top: 1.3em; }
  .sign-off td:first-child { white-space: normal; }
}
@media screen and (max-width: 940px) {
  body { background: #fff; }
  main { margin: 0; padding: 24px 16px; border: 0; }
}
@media screen and (max-width: 680px) {
  h1 { font-size: 1.45em; }
  .lead { font-size: 1.05em; }
  dl div { grid-template-columns: minmax(0, 1fr) minmax(0, 2fr); }
  .highlights { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .highlights strong { font-size: 1.2em; }
  td.long { min-width: 6em; }
  td.short:first-child { white-space: normal; }
  svg.desktop { display: none; }
  svg.phone { display: block; }
  .stacks table, .stacks tbody { display: block; }
  .stacks thead, .stacks td:empty { display: none; }
  .stacks tr { display: flex; flex-wrap: wrap; gap: .3em 1.3em; padding: .6em 0; border-bottom: 1px solid var(--line); }
  .stacks td { min-width: 0; overflow-wrap: anywhere; white-space: normal; padding: 0; border: 0; text-align: left; }
  .stacks td.long, .stacks td:first-child { flex-basis: 100%; }
  .stacks td:first-child { font-weight: 600; }
  .stacks td::before { content: attr(data-label); display: block; color: var(--muted); font-size: .82em; font-weight: 400; }
}

@page { margin: 12mm; }
@media print {
  body { background: #fff; font-size: 9.5pt; line-height: 1.35; print-color-adjust: exact; }
  main { max-width: none; margin: 0; padding: 0; border: 0; }
  h1 { margin-bottom: .4em; font-size: 14pt; max-height: 2.4em; overflow: hidden; }
  .table { overflow: visible; }
  td.short:not(.number) { white-space: normal; }
  td.long { min-width: 7em; }
  .sign-off { columns: 2; column-gap: 7mm; font-size: 9pt; line-height: 1.22; }
  .sign-off table, .sign-off .footnote, .sign-off .highlights span { font-size: 1em; }
  .sign-off .highlights strong { font-size: 1.4em; }
  .sign-off .wide { column-span: all; }
  .sign-off section { break-inside: avoid; }
  .sign-off ul { padding-left: 1.6em; }
  .sign-off h2 { margin: 0; padding: .6em 0 .1em; }
  .sign-off p, .sign-off ul, .sign-off dl, .sign-off pre, .sign-off .table { margin: .25em 0; }
  .sign-off li { margin: .15em 0; break-inside: avoid; }
  .sign-off .lead { padding: .4em .8em; font-size: 1.1em; line-height: 1.25; }
  .sign-off td.short:not(:first-child) { white-space: nowrap; }
  .sign-off .highlights { margin-right: 1px; }
  .sign-off .highlights p { margin: 0; padding: .35em .6em; }
  .sign-off .footnote { margin-top: .5em; }
  .sign-off th, .sign-off td { padding-top: .15em; padding-bottom: .15em; }
  .sign-off + .details { margin: 0; border: 0; break-before: page; }
}
@endraw
</style>
