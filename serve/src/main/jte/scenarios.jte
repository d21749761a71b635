@param Folder folder
!{java.util.List<String> files = folder.scenarios();}
@if(!files.isEmpty())
    <h2>In ${folder.root().toString()}</h2>
    <div class="cards">
    @for(String file : files)
        <button type="button" data-action="open" value="${file}" data-closes><strong>${file}</strong></button>
    @endfor
    </div>
@endif
<h2>Examples</h2>
<div class="cards">
@for(Assets.Example example : Assets.EXAMPLES)
    <button type="button" data-action="example" value="${example.name()}" data-closes><strong>${example.title()}</strong> <span>${example.about()}</span></button>
@endfor
</div>
