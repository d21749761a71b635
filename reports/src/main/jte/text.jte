@param String text
@for(String piece : Page.pieces(text))@if(Page.isDate(piece))<time>${piece}</time>@else${piece}@endif@endfor