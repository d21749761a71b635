@import dev.podplan.reports.internal.document.Block
@param Page.Part part
<section class="${part.wide() ? "wide" : null}">
@for(int i = 0; i < part.blocks().size(); i++)
    !{Block block = part.blocks().get(i);}
    @if(block instanceof Block.Heading heading)
        <h2>${heading.text()}</h2>
    @elseif(block instanceof Block.Lead lead)
        <p class="lead ${lead.good() ? "good" : "bad"}">@template.text(lead.text())</p>
    @elseif(block instanceof Block.Highlights highlights)
<div class="highlights">
@for(Block.Highlight figure : highlights.figures())
<p><span>${figure.label()}</span> <strong>${figure.value()}</strong> <span>@template.text(figure.note())</span></p>
@endfor
</div>
@elseif(block instanceof Block.Paragraph paragraph)
        <p>${paragraph.text()}</p>
    @elseif(block instanceof Block.Footnote footnote)
        <p class="footnote">@template.text(footnote.text())</p>
    @elseif(block instanceof Block.Signatures signatures)
        <div class="signatures">
        @for(String role : signatures.roles())
            <p><span>${role}'s name</span> <span>Date</span> <span>Signature</span></p>
        @endfor
        </div>
    @elseif(block instanceof Block.Code code)
        <pre>${code.text().stripTrailing()}</pre>
    @elseif(block instanceof Block.Bullets bullets)
        <ul>
        @for(String item : bullets.items())
            <li>@template.text(item)</li>
        @endfor
        </ul>
    @elseif(block instanceof Block.Facts facts)
        <dl>
        @for(Block.Fact fact : facts.facts())
            <div><dt>${fact.label()}</dt><dd>@template.text(fact.value())</dd></div>
        @endfor
        </dl>
    @elseif(block instanceof Block.Table table)
        @template.table(table)
    @elseif(block instanceof Block.Figure figure)
        <figure>
        <figcaption>${figure.chart().title()}</figcaption>
        @template.drawing(Drawing.of(figure.chart(), Medium.DESKTOP, part.firstNumber() + i))
        @template.drawing(Drawing.of(figure.chart(), Medium.PHONE, part.firstNumber() + i))
        </figure>
    @elseif(block instanceof Block.PageBreak)
        <hr>
    @endif
@endfor
</section>
