#!/usr/bin/env bash
# Times whole commands, JVM start included, and prints the table of docs/performance.md. Needs GNU time.
# Usage: commands.sh [REPEATS [OTHER_CHECKOUT]]     With another checkout, it first times the two in turn.
set -euo pipefail
cd "$(dirname "$0")/.."

repeats=${1:-5}
other=${2:-}
small=scenarios/examples/llama-70b.yaml
large=scenarios/examples/llama-405b.yaml
fixed=(--nodes 16 --set purchase.options=on-demand)
simulator=(simulate benchmarks/simulator.yaml --threads 1)
platforms=hyperpod-slurm,hyperpod-eks,training-job,ec2,batch,oci
instances=p4d.24xlarge,p4de.24xlarge,p5.48xlarge,p5e.48xlarge,p5en.48xlarge,p6-b200.48xlarge,p6-b300.48xlarge
instances+=,trn1.32xlarge,trn1n.32xlarge,trn2.48xlarge,g4dn.xlarge,g4dn.12xlarge,g5.xlarge,g5.8xlarge,g5.12xlarge
instances+=,g5.48xlarge,g6e.xlarge,g6e.12xlarge,g6e.48xlarge
instances+=,BM.GPU4.8,BM.GPU.A100-v2.8,BM.GPU.H100.8,BM.GPU.H200.8,BM.GPU.B200.8

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
times=$work/times

# Adds a command's seconds and KiB to a file.
measure() {
  /usr/bin/time -a -o "$1" -f '%e %M' "${@:2}" >/dev/null 2>&1 || {
    echo "error: ${*:2} failed." >&2
    exit 1
  }
}

summary() {
  sort -n "$2" | awk -v name="$1" '
    { seconds[NR] = $1; if ($2 > kib) kib = $2 }
    END { printf "| %s | %.2f | %.0f |\n", name, seconds[int((NR + 1) / 2)], kib * 1024 / 1e6 }'
}

row() {
  : >"$times"
  for ((i = 0; i < repeats; i++)); do measure "$times" ./podplan "${@:2}"; done
  summary "$1" "$times"
}

./podplan --version >/dev/null
printf '| Command | Median seconds | Peak MB |\n|---|--:|--:|\n'
if [ -n "$other" ]; then
  "$other/podplan" --version >/dev/null
  for ((i = 0; i < 21; i++)); do
    measure "$work/ours" ./podplan plan $small
    measure "$work/theirs" "$other/podplan" plan $small
  done
  summary "\`plan\`, the README's" "$work/ours"
  summary 'The same with the other checkout' "$work/theirs"
else
  row "\`plan\`, the README's" plan $small
fi
row '`estimate`, 70B' estimate $small --nodes 16
row '`simulate`, 70B on 16 on-demand nodes' simulate $small "${fixed[@]}"
row '`plan`, 70B on every instance and priced platform' plan $small \
  --set cluster.platform=$platforms --set cluster.instance=$instances
row '`plan`, the programme `grant.yaml`' plan scenarios/examples/grant.yaml
row '`plan`, 405B on up to 2,048 nodes' plan $large
row 'The same with 10 times the tokens and the time' plan $large --tokens 150T --deadline 1500d
row '`simulate`, the work of the benchmark, 100 runs' "${simulator[@]}" --runs 100
row 'The same, 1M runs' "${simulator[@]}" --runs 1000000
row 'The same, 10M runs' "${simulator[@]}" --runs 10M
row '`sweep`, 50 points' sweep $small "${fixed[@]}" --vary failures.rate=1..50:1
row '`sweep`, 500 points' sweep $small "${fixed[@]}" --vary failures.rate=0.1..50:0.1
