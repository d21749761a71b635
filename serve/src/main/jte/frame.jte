<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content='{"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyEnabled": false, "defaultSettleDelay": 0, "attributesToSettle": []}'>
<title>podplan</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script src="/htmx.js" defer></script>
<script src="/page.js" defer></script>
</head>
<body>
<button type="button" class="skip" data-go="answer">Skip to the answer</button>
<header class="top">
    <span class="brand"><img src="/icon.svg" alt="" width="24" height="24">podplan</span>
    <nav aria-label="Scenario">
        <button type="button" id="open" data-dialog="scenarios-dialog">Open</button>
        <button type="button" id="undo" data-action="undo" data-needs="undo">Undo</button>
    </nav>
    <nav aria-label="Take it away" class="away">
        <button type="button" id="report" data-download="report.html" data-needs="answer">Report</button>
        <button type="button" id="deploy" data-download="deploy.zip" data-needs="answer">Deploy files</button>
        <button type="button" id="show-command" data-dialog="command-dialog" data-needs="answer">Command</button>
    </nav>
</header>
<noscript><p class="lead bad">This page needs JavaScript.</p></noscript>
<div class="desk">
<aside aria-label="The scenario">
    <div class="controls">
        <div class="field two">
            <label for="question">Question</label>
            <select id="question" data-field>
                <option value="plan">What is the cheapest plan?</option>
                <option value="simulate">What do these nodes cost?</option>
                <option value="reserve">Which offerings do I buy?</option>
                <option value="afford">How much training fits?</option>
            </select>
        </div>
        <div class="field" id="job-field"></div>
        @for(Control control : Control.values())
            <div class="${control == Control.MODEL || control == Control.PURCHASE ? "field two" : "field"}">
                <label for="${control.id()}">${control.label}</label>
                @if(control.options().isEmpty())
                    <input id="${control.id()}" data-field placeholder="${control.unstated}" aria-describedby="${control.id()}-problem" autocomplete="off" spellcheck="false">
                @else
                    <select id="${control.id()}" data-field aria-describedby="${control.id()}-problem">
                        <option value="">${control.unstated}</option>
                        @for(Control.Option option : control.options())
                            <option value="${option.value()}">${option.label()}</option>
                        @endfor
                    </select>
                @endif
            </div>
            <p class="problem" id="${control.id()}-problem"></p>
        @endfor
    </div>
    <form class="file" id="save-form">
        <input id="name" aria-label="File name" autocomplete="off" spellcheck="false">
        <span id="saved"></span>
        <button id="save">Save</button>
    </form>
    <div class="editor">
        <div id="lines" aria-hidden="true"></div>
        <textarea id="yaml" data-field aria-label="The scenario as YAML" aria-describedby="problems" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off" placeholder="# The fields write the scenario here.&#10;# You can also type or paste one."></textarea>
    </div>
    <ul id="problems" aria-label="Problems"></ul>
    <div class="drop" id="drop" hx-encoding="multipart/form-data">
        <input type="file" id="files" multiple>
        <label for="files"><strong>Add files</strong> or drop them anywhere: configs, logs, offerings</label>
        <input id="pilot-nodes" aria-label="Nodes of the pilot, where its log does not say" title="Nodes of the pilot, where its log does not say" placeholder="Pilot's nodes" inputmode="numeric" autocomplete="off">
    </div>
</aside>
<main>
    <div class="bar">
        <span id="status" role="status"></span>
        <span id="progress"></span>
        <span id="bar-actions"></span>
    </div>
    <div id="receipts"></div>
    <div id="answer" tabindex="-1"></div>
    <div class="start" id="start" hidden>
        <h1>What do you want to train?</h1>
        <p>Choose a model and its tokens, then add a deadline and a budget. The answer follows as you type. You can also drop in your cluster and training configs, or open a scenario.</p>
        <div id="start-scenarios"></div>
    </div>
</main>
</div>
<div class="toast" id="toast"><div id="notice" role="alert"></div><button type="button" id="dismiss">Dismiss</button></div>
<dialog id="scenarios-dialog" aria-labelledby="scenarios-title">
    <div class="dialog-top"><h2 id="scenarios-title">Open a scenario</h2><button type="button" data-action="example" value="" data-closes>Start from nothing</button><button type="button" data-closes>Close</button></div>
    <div id="dialog-scenarios"></div>
</dialog>
<dialog id="command-dialog" aria-labelledby="command-title">
    <div class="dialog-top"><h2 id="command-title">The same figures, from a shell</h2><button type="button" id="copy" class="primary">Copy</button><button type="button" data-closes>Close</button></div>
    <pre id="command" tabindex="0"></pre>
</dialog>
<div id="values" hidden></div>
<div id="actions-wire" hidden></div>
<div id="progress-wire" hidden></div>
</body>
</html>
