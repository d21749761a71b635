@import dev.podplan.api.internal.Intake
@import dev.podplan.engine.internal.units.Format
@import dev.podplan.reports.internal.html.Html
@import dev.podplan.scenarios.internal.input.Problem
@import java.util.Map
@import java.util.Optional
@param View view
@param Optional<PageRoutes.Notice> notice
<%-- Html.part escapes all text itself, which is why it alone is written with $unsafe here and in answer.jte. --%>
<div id="values" hx-swap-oob="innerHTML">
    <span data-status="${Format.word(view.status())}" data-stale="${String.valueOf(view.stale())}" data-undo="${String.valueOf(view.canUndo())}" data-answer="${String.valueOf(view.shown().isPresent())}"></span>
    @for(Map.Entry<String, String> field : view.fields().entrySet())
        <data data-for="${field.getKey()}" value="${field.getValue()}" data-unstated="${view.unstated(field.getKey())}"></data>
    @endfor
</div>
<div id="job-field" hx-swap-oob="innerHTML">@if(view.jobs().size() > 1)
    <label for="job">Job</label>
    <select id="job" data-field>
    @for(String job : view.jobs())
        <option value="${job}" selected="${job.equals(view.draft().job())}">${job}</option>
    @endfor
    </select>
@endif</div>
@for(Control control : Control.values())
    <p id="${control.id()}-problem" hx-swap-oob="innerHTML">${view.problemOf(control)}</p>
@endfor
<span id="saved" hx-swap-oob="innerHTML">${view.saved() ? "Saved" : view.draft().scenario().isBlank() ? "" : "Not saved"}</span>
<ul id="problems" hx-swap-oob="innerHTML">@for(Problem problem : view.problems())
    <li>@if(view.line(problem) > 0)<button type="button" class="link" data-line="${view.line(problem)}">Line ${view.line(problem)}</button> @endif${view.describe(problem)}</li>
@endfor</ul>
<span id="status" hx-swap-oob="innerHTML">${view.statusText()}@if(view.stale() && view.shown().isPresent()) <em class="tag">stale answer</em>@endif</span>
<span id="progress" hx-swap-oob="innerHTML">@if(view.answers().work().isPresent())<progress aria-label="Working"></progress> ${view.answers().work().orElseThrow().seconds()} s@endif</span>
<span id="bar-actions" hx-swap-oob="innerHTML">
@if(view.status() == View.Status.WORKING)
    <button type="button" id="stop" data-action="stop">Stop</button>
@elseif(view.status() == View.Status.STOPPED)
    <button type="button" id="stop" data-action="again">Go on</button>
@elseif(view.status() == View.Status.CURRENT)
    @if(view.answers().baseline().isPresent())
        <button type="button" id="unpin" data-action="unpin">Unpin</button>
    @endif
    <button type="button" id="pin" data-action="pin">Pin as baseline</button>
@endif
@if(view.shown().isPresent())
    <button type="button" class="phone-only" data-go="answer">Answer</button>
@endif
</span>
<div id="receipts" hx-swap-oob="innerHTML">
@if(!view.draft().receipts().isEmpty())
    <details class="receipts" open>
    <summary>Your files</summary>
    @for(Intake.Receipt receipt : view.draft().receipts())
        <details class="${receipt.kind() == Intake.Kind.UNREAD ? "receipt bad" : "receipt"}" open="${receipt.kind() == Intake.Kind.UNREAD || view.draft().receipts().size() == 1}">
            <summary>${receipt.kind() == Intake.Kind.UNREAD ? "Nothing was taken from" : "Taken from"} <strong>${View.names(receipt)}</strong></summary>
            $unsafe{Html.part(receipt.blocks(), 0)}
        </details>
    @endfor
    </details>
@endif
</div>
<div id="answer" hx-swap-oob="innerHTML">@if(view.shown().isPresent())@template.answer(view.shown().orElseThrow(), view.answers().baseline())@endif</div>
<pre id="command" hx-swap-oob="innerHTML">${view.shown().map(shown -> view.commandLine(shown.answer())).orElse("")}</pre>
@if(notice.isPresent())
    <div id="notice" hx-swap-oob="innerHTML">@for(String line : notice.orElseThrow().lines())<p class="${notice.orElseThrow().good() ? null : "bad"}">${line}</p>@endfor</div>
@endif
