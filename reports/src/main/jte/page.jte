@param Page page
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title()}</title>
@template.style()
</head>
<body>
<main>
<h1>${page.title()}</h1>
@if(!page.signOff().isEmpty())
    <div class="sign-off">
    @for(Page.Part part : page.signOff())
        @template.part(part)
    @endfor
    </div>
@endif
@if(!page.details().isEmpty())
    <div class="details">
    @for(Page.Part part : page.details())
        @template.part(part)
    @endfor
    </div>
@endif
</main>
</body>
</html>
