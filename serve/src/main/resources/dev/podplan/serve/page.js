// Sends what the user does to the server, one action at a time, and has htmx swap in the regions that come back.
// The scenario and the answer live on the server. Nothing is worked out here.
'use strict';

const TYPING_PAUSE_MS = 300;
const $ = id => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// The token leaves the address bar, which a whole meeting can see. Unlike a cookie, this storage is for one port only.
const given = new URLSearchParams(location.search).get('token');
if (given) sessionStorage.setItem('token', given);
history.replaceState(null, '', '/page');
const headers = {Authorization: 'Bearer ' + sessionStorage.getItem('token')};

// Talking to the server

let queue = Promise.resolve();
let watching = false;

function request(verb, path, source, values = {}, target = null) {
  const options = {source, headers, values, ...(target ? {target} : {swap: 'none'})};
  return htmx.ajax(verb, '/page/' + path, options).catch(lost);
}

/** Runs after all that was sent before it. */
function enqueue(task) {
  queue = queue.then(task).then(render).catch(console.error);
  return queue;
}

function act(action, values, source = '#actions-wire') {
  sendTyping();
  return enqueue(() => request('POST', action, source, values));
}

function refresh() {
  return enqueue(() => request('GET', 'view', '#actions-wire'));
}

/** The server holds each of these requests until the answer is ready, or a second has passed. */
async function watch() {
  if (watching) return;
  watching = true;
  while (document.body.dataset.status === 'working') {
    await request('GET', 'progress', '#progress-wire');
    render();
  }
  watching = false;
}

function lost(message = 'podplan serve does not answer. Start it again, and open the address that it prints.') {
  const state = document.querySelector('#values span');
  if (state?.dataset.status === 'working') state.dataset.status = 'stopped';
  say(message, true);
}

function say(text, bad = false) {
  const line = Object.assign(document.createElement('p'), {textContent: text, className: bad ? 'bad' : ''});
  $('notice').replaceChildren(...(text ? [line] : []));
}

// Swapping regions

const swapped = new Map();
let latestView = 0;

document.addEventListener('htmx:responseError', event => lost(event.detail.xhr.responseText));

document.addEventListener('htmx:beforeSwap', ({detail}) => {
  const view = Number(detail.xhr.getResponseHeader('Podplan-View'));
  if (view && view < latestView && detail.requestConfig.verb === 'get') detail.shouldSwap = false;
  latestView = Math.max(latestView, view);
});

// A region that has not changed keeps its focus, its selection and what is unfolded in it.
document.addEventListener('htmx:oobBeforeSwap', ({detail}) => {
  const {id} = detail.target;
  const html = detail.fragment.innerHTML;
  detail.shouldSwap = id === 'notice' || id === 'values' || swapped.get(id) !== html;
  swapped.set(id, html);
  all('details[id][open]', detail.target).forEach(({id}) => detail.fragment.querySelector('#' + id)?.setAttribute('open', ''));
});

/** Brings the parts that are never swapped into line with the regions. */
function render() {
  const state = document.querySelector('#values span')?.dataset;
  if (!state) return;
  Object.assign(document.body.dataset, {status: state.status, stale: state.stale});
  all('[data-needs]').forEach(button => button.setAttribute('aria-disabled', state[button.dataset.needs] !== 'true'));
  for (const {value, dataset} of all('#values data')) {
    const field = $(dataset.for);
    fill(field, value);
    if (dataset.unstated && field.options) field.options[0].text = dataset.unstated;
    else if (dataset.unstated) field.placeholder = dataset.unstated;
  }
  all('.problem').forEach(problem =>
    $(problem.id.replace('-problem', '')).setAttribute('aria-invalid', problem.textContent !== ''));
  if ($('start').hidden && state.answer !== 'true') listScenarios('#start-scenarios');
  $('start').hidden = state.answer === 'true';
  document.title = [document.querySelector('#answer h1')?.textContent, 'podplan'].filter(Boolean).join(' - ');
  numberLines();
  markFrontier();
  watch();
}

// Fields

const typing = new Map();
const unanswered = new Map();

/** What the user is in the middle of typing is left alone. */
function fill(field, value) {
  if (field.id === 'name') {
    if (field.dataset.known !== value) field.value = field.dataset.known = value;
    return;
  }
  const inHand = field === document.activeElement && field.tagName === 'INPUT' && field.dataset.typed;
  if (inHand || typing.has(field) || unanswered.get(field) || field.value === value) return;
  if (field.options && ![...field.options].some(option => option.value === value)) {
    field.querySelector('.stated')?.remove();
    field.add(Object.assign(new Option(value === '{...}' ? 'As in the YAML' : value, value), {className: 'stated'}), 1);
  }
  field.value = value;
}

function sendTyping() {
  for (const [field, timer] of typing) {
    clearTimeout(timer);
    const values = {field: field.id, value: field.value};
    unanswered.set(field, (unanswered.get(field) ?? 0) + 1);
    enqueue(async () => {
      await request('POST', 'set', '#actions-wire', values);
      unanswered.set(field, unanswered.get(field) - 1);
    });
  }
  typing.clear();
}

document.addEventListener('input', ({target}) => {
  if (!target.matches('[data-field]')) return;
  target.dataset.typed = 'true';
  clearTimeout(typing.get(target));
  typing.set(target, setTimeout(sendTyping, TYPING_PAUSE_MS));
  document.body.dataset.status = 'typing';
  numberLines();
});

document.addEventListener('keydown', ({key, target}) => {
  if (key === 'Enter' && target.matches('input')) sendTyping();
});

document.addEventListener('focusout', ({target}) => {
  delete target.dataset?.typed;
  sendTyping();
});

// The last keystrokes before a reload must not be lost either. Such a request may hold 64 KiB at most.
addEventListener('pagehide', () => {
  for (const field of typing.keys()) {
    const body = new URLSearchParams({field: field.id, value: field.value});
    fetch('/page/set', {method: 'POST', headers, body, keepalive: true}).catch(() => {});
  }
});

// The editor

function numberLines() {
  const bad = new Set(all('#problems [data-line]').map(link => Number(link.dataset.line)));
  $('lines').replaceChildren(...$('yaml').value.split('\n', 5000).map((_, index) =>
    Object.assign(document.createElement('span'), {textContent: index + 1, className: bad.has(index + 1) ? 'bad' : ''})));
  $('lines').scrollTop = $('yaml').scrollTop;
}

function goToLine(number) {
  const editor = $('yaml');
  const lines = editor.value.split('\n');
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1] ?? '').length);
  editor.scrollTop = (number - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}

$('yaml').addEventListener('scroll', () => $('lines').scrollTop = $('yaml').scrollTop);

// The frontier

/** A mark in the chart does what its row's button does. */
function markFrontier() {
  for (const title of all('#frontier path title')) {
    const button = all('#frontier [data-tip]').find(one => one.dataset.tip === title.textContent);
    if (button) {
      Object.assign(title.parentNode.dataset, {action: 'point', value: button.value, current: button.ariaPressed});
    }
  }
}

// Files in and out

function listScenarios(target) {
  return enqueue(() => request('GET', 'scenarios', '#actions-wire', {}, target));
}

async function drop(files) {
  if (!files.length) return;
  const values = new FormData();
  [...files].forEach(file => values.append('files', file));
  values.append('nodes', $('pilot-nodes').value);
  say('Reading the files...');
  await act('drop', values, '#drop');
  $('files').value = '';
  $('receipts').scrollIntoView({block: 'nearest'});
}

$('files').addEventListener('change', () => drop($('files').files));

for (const type of ['dragover', 'dragleave', 'drop']) {
  document.addEventListener(type, event => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') drop(event.dataTransfer.files);
  });
}

/** A plain link could not carry the token. */
async function download(name) {
  say('Writing the full report, which takes a few seconds...');
  try {
    const response = await fetch('/page/' + name, {headers});
    if (!response.ok) return say(await response.text(), true);
    const link = Object.assign(document.createElement('a'), {href: URL.createObjectURL(await response.blob()), download: name});
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    say('Downloaded ' + name + (document.body.dataset.stale === 'true' ? ', of the stale answer.' : '.'));
  } catch {
    lost();
  }
}

async function copyCommand() {
  getSelection().selectAllChildren($('command'));
  $('copy').textContent = await navigator.clipboard.writeText($('command').textContent).then(() => 'Copied', () => 'Press Ctrl-C');
}

$('save-form').addEventListener('submit', event => {
  event.preventDefault();
  act('save', {value: $('name').value});
});

// Buttons

document.addEventListener('click', async ({target}) => {
  const control = target.closest('button, [data-action]');
  if (!control || control.ariaDisabled === 'true') return;
  const data = control.dataset;
  if ('closes' in data) control.closest('dialog')?.close();
  if (data.go) {
    $(data.go).scrollIntoView();
    $(data.go).focus({preventScroll: true});
  }
  if (data.line) goToLine(Number(data.line));
  if (data.download) download(data.download);
  if (control.id === 'copy') copyCommand();
  if (control.id === 'dismiss') say('');
  if (data.dialog) {
    if (data.dialog === 'scenarios-dialog') await listScenarios('#dialog-scenarios');
    $('copy').textContent = 'Copy';
    $(data.dialog).showModal();
  }
  if (data.action) {
    await act(data.action, {value: control.value ?? data.value});
    // The button may be gone or hidden, and the keyboard must go on from somewhere.
    if (data.action === 'point' || document.activeElement === document.body || control.closest('#start')) {
      if (data.action === 'point') $('answer').scrollIntoView();
      $('answer').focus({preventScroll: true});
    }
  }
});

if (sessionStorage.getItem('token')) {
  refresh();
  // Another tab may have changed the scenario meanwhile.
  addEventListener('focus', refresh);
} else {
  say('Open the address that podplan serve printed, with its token.', true);
}
