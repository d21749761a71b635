@import dev.podplan.engine.internal.units.Format
@param Drawing drawing
<svg xmlns="http://www.w3.org/2000/svg" class="${Format.word(drawing.medium())}" role="img" aria-label="${drawing.title()}" width="${drawing.medium().width}" height="${drawing.height()}" viewBox="0 0 ${drawing.medium().width} ${drawing.height()}" font-family="Helvetica, Arial, sans-serif" font-size="12">
@for(Ink ink : drawing.patterns())
    <pattern id="${drawing.id()}-${ink.number()}" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="6" height="6" fill="${ink.colour()}"/><path d="${ink.texture()}" stroke="${Ink.PAPER}" stroke-opacity="0.45" stroke-linecap="round"/></pattern>
@endfor
<rect width="100%" height="100%" fill="${Ink.PAPER}"/>
@for(Drawing.Shape shape : drawing.shapes())
    @if(shape instanceof Drawing.Text text)
        <text x="${text.x()}" y="${text.y()}" text-anchor="${text.anchor()}" fill="${text.colour()}" font-weight="${text.bold() ? "bold" : null}" stroke="${Ink.PAPER}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">${text.text()}</text>
    @elseif(shape instanceof Drawing.Outline outline)
        <path d="${outline.path()}" fill="${outline.fill()}" stroke="${outline.pen().colour()}" stroke-width="${outline.pen().width()}" stroke-dasharray="${outline.pen().dashes()}">@if(!outline.tip().isEmpty())<title>${outline.tip()}</title>@endif</path>
    @endif
@endfor
</svg>
