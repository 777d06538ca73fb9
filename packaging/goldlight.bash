# shellcheck shell=bash
# Bash completion for goldlight. The words come from --help, so they are never out of date.
_goldlight() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  if [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[@]:1:COMP_CWORD > 1}" --help 2>/dev/null | grep -oE '^ {2,12}(-[a-z], *)?-[-a-z]+' | tr , ' ')
  elif ((COMP_CWORD == 1)); then
    words=$("$1" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
  elif [[ $previous == --simd ]]; then
    words='scalar sse4 avx2 avx512 neon'
  else
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _goldlight goldlight
