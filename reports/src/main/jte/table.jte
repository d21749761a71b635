@import dev.podplan.reports.internal.document.Block
@param Block.Table table
!{boolean stacks = Page.stacks(table);}
<div class="${stacks ? "table stacks" : "table"}"><table>
@if(table.headers().stream().anyMatch(header -> !header.isEmpty()))
    <thead><tr>
    @for(int column = 0; column < table.headers().size(); column++)
        <th scope="col" class="${table.rightAligned(column) ? "number" : null}">${table.header(column)}</th>
    @endfor
    </tr></thead>
@endif
<tbody>
@for(java.util.List<String> row : table.rows())
    <tr class="${Page.isTotal(row) ? "total" : null}">
@for(int column = 0; column < row.size(); column++)
        <td class="${Page.cellClass(table, column, row.get(column))}" data-label="${stacks ? table.header(column) : null}">${row.get(column)}</td>
    @endfor
    </tr>
@endfor
</tbody>
</table></div>
