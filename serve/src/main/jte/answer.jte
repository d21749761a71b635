@import dev.podplan.engine.internal.units.Format
@import dev.podplan.reports.internal.document.Block
@import dev.podplan.reports.internal.html.Html
@import dev.podplan.reports.internal.plan.PlanBrief
@import dev.podplan.reports.internal.whatif.ComparisonReport
@import java.util.List
@import java.util.Optional
@param Answers.Shown shown
@param Optional<Answer> baseline
!{PlanBrief brief = new PlanBrief(shown.answer().result());}
<h1>${shown.answer().result().name()}</h1>
@if(shown.point().isPresent())
    <p class="aside">This is a plan that you picked from the frontier. <button type="button" class="link" id="back" data-action="point" value="">Back to podplan's choice</button></p>
@endif
@if(shown.difference().isPresent())
    !{List<Block> difference = new ComparisonReport(shown.difference().orElseThrow()).againstBaseline();}
    <details class="difference" id="difference">
        <summary id="difference-summary">${((Block.Lead) difference.get(0)).text()}
        <span>@for(String change : View.changes(shown.difference().orElseThrow()))<code>${change}</code> @endfor</span>
        </summary>
        $unsafe{Html.part(difference.subList(1, difference.size()), 0)}
    </details>
@elseif(baseline.isPresent())
    <p class="aside" id="is-baseline">This is the baseline. Change something to see the difference.</p>
@endif
@if(shown.answer().afforded().isPresent())
    $unsafe{Html.part(PlanBrief.affordable(shown.answer().afforded().orElseThrow()), 0)}
@endif
<div id="decision">$unsafe{Html.part(brief.decision(), 100)}</div>
@if(!shown.answer().result().warnings().isEmpty())
    <details class="warnings" id="warnings">
        <summary id="warnings-summary">${Format.count(shown.answer().result().warnings().size(), "warning")}</summary>
        $unsafe{Html.part(brief.warnings(), 0)}
    </details>
@endif
<div id="schedule">$unsafe{Html.part(brief.schedule(), 500)}</div>
<div id="purchases">$unsafe{Html.part(brief.purchases(), 200)}</div>
!{Optional<Frontier> found = Frontier.of(shown);}
@if(found.isPresent())
    !{Frontier frontier = found.orElseThrow();}
    <div id="frontier">
    <h2>Cost against time <small>Choose a plan to see it</small></h2>
    $unsafe{Html.part(frontier.blocks(), 300)}
    <div class="table stacks"><table>
        <thead><tr>
        @for(int column = 0; column < frontier.table().headers().size(); column++)
            <th scope="col" class="${frontier.table().rightAligned(column) ? "number" : null}">${column == 0 ? "Plan" : frontier.table().header(column)}</th>
        @endfor
        </tr></thead>
        <tbody>
        @for(int place = 0; place < frontier.table().rows().size(); place++)
            !{List<String> row = frontier.table().rows().get(place);}
            <tr>
                <td><button type="button" id="point-${place}" data-action="point" value="${place}" data-tip="${frontier.tip(place)}" aria-pressed="${String.valueOf(place == frontier.current())}">${row.get(0)}</button></td>
                @for(int column = 1; column < row.size(); column++)
                    <td class="${frontier.table().rightAligned(column) ? "number short" : null}" data-label="${frontier.table().header(column)}">${row.get(column)}</td>
                @endfor
            </tr>
        @endfor
        </tbody>
    </table></div>
    </div>
@endif
<div id="spread">$unsafe{Html.part(brief.spread(), 400)}</div>
$unsafe{Html.part(brief.config(), 0)}
