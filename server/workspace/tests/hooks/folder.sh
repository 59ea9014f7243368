# Shared by the programs in bin/, each of which stands in for the real one and has set $hooks.

# Prints $1 without the first $2 in it.
without() {
  case $1 in
    *"$2"*) printf %s "${1%%"$2"*}${1#*"$2"}" ;;
    *) printf %s "$1" ;;
  esac
}

real=$(PATH=$(without "$PATH" "$hooks/bin:") && command -v "${0##*/}")
if [ -z "$real" ] || [ "$real" = "$0" ]; then
  echo "${0##*/}: not found" >&2
  exit 127
fi

# Takes the hooks out of the environment, so that a runner which a test starts is left alone.
release() {
  for added in "$hooks"/added/*; do
    name=${added##*/}
    rest=$(without "$(printenv "$name")" "$(cat "$added")")
    if [ -n "$rest" ]; then export "$name=$rest"; else unset "$name"; fi
  done
}

# Names the report, and the file that carries the runner's exit status out of a pipeline.
start_report() {
  report=$hooks/reports/$(date +%s)-$$.${0##*/}
  status=$hooks/status-$$
}

finish() {
  exit "$(cat "$status" 2>/dev/null || echo 1)"
}
