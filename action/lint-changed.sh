#!/usr/bin/env bash
# Lint the briefs that changed since the base. action.yml describes the variables.
set -euo pipefail

has_commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null; }

# Drift is measured from a brief's first locked commit, which a shallow checkout lacks.
if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
  git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)"
fi

base=${BASE:-${EVENT_BASE:-}}
if [[ -z ${BASE:-} && ${GITHUB_REF:-} == refs/pull/*/merge && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]]; then
  base=HEAD^1 # The base branch may have moved on since the event named its commit.
elif [[ $base =~ ^0*$ ]]; then
  # A new branch, or an event with no base: the last commit is what changed.
  base=$(git rev-parse --quiet --verify HEAD^1 || true)
elif ! has_commit "$base"; then
  git fetch --quiet --no-tags origin --end-of-options "${base#origin/}"
  base=FETCH_HEAD
fi

options=(--found "--fail-on=${FAIL_ON:-error}")
if [[ -n $base ]]; then
  base=$(git merge-base HEAD "$base")
  options+=(--base "$base")
else
  base=$(git hash-object -t tree /dev/null) # In a first commit, everything is new.
fi

patterns=()
while read -r pattern; do
  [[ -z $pattern ]] || patterns+=(":(glob)$pattern")
done <<<"${PATHS:-**/docs/builds/**}"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
git diff --name-only -z --no-renames --diff-filter=d "$base" HEAD -- "${patterns[@]}" >"$scratch/changed"
files=()
while IFS= read -r -d '' file; do
  [[ ! $file =~ \.([mM][dD]|markdown)$ ]] || files+=("$file")
done <"$scratch/changed"
# With no path, lint would check the whole project; this folder holds no brief.
[[ ${#files[@]} -gt 0 ]] || files=("$scratch")

if [[ -n ${SARIF_FILE:-} ]]; then
  # The run below gives the same verdict, and is the one that decides.
  briefc lint "${options[@]}" --format sarif -- "${files[@]}" >"$SARIF_FILE" || true
fi
briefc lint "${options[@]}" --format github -- "${files[@]}"
