# Turns the events of `go test -json` back into text. `shown` is failures, all or events.

function field(name) {
  if (!match($0, "\"" name "\":\"([^\"\\\\]|\\\\.)*\"")) return ""
  return substr($0, RSTART + length(name) + 4, RLENGTH - length(name) - 5)
}

function unescaped(text,    parts, count, i, part, result) {
  count = split(text, parts, /\\\\/)
  for (i = 1; i <= count; i++) {
    part = parts[i]
    gsub(/\\n/, "\n", part)
    gsub(/\\t/, "\t", part)
    gsub(/\\r/, "\r", part)
    gsub(/\\"/, "\"", part)
    gsub(/\\u003c/, "<", part)
    gsub(/\\u003e/, ">", part)
    gsub(/\\u0026/, "\\&", part)
    gsub(/\\u001b/, "\033", part)
    result = result (i > 1 ? "\\" : "") part
  }
  return result
}

shown == "events" || !/^[{]/ { print; fflush(); next }

{
  action = field("Action")
  package = field("Package")
  test = field("Test")
  text = unescaped(field("Output"))
  key = package " " test

  if (shown == "all") printf "%s", text
  else if (test == "") {
    # What a test printed before it crashed or ran out of time.
    if (text ~ /^FAIL/ || action == "fail") {
      for (other in held) if (index(other, key) == 1) { printf "%s", held[other]; delete held[other] }
    }
    if (text != "PASS\n") printf "%s", text
  }
  else if (action == "output") { if (text !~ /^=== /) held[key] = held[key] text }
  else if (action ~ /^(pass|fail|skip)$/) {
    if (action == "fail") printf "%s", held[key]
    delete held[key]
  }
  fflush()
}
