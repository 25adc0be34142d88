# shellcheck shell=bash
# Bash completion for bsudoku. The build fills in the commands and their options.

_bsudoku() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} words='' flags='' files=''
    # Bash splits --name=value into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    ((COMP_CWORD > 1)) || command=''

    case "$command $previous" in
    ' '* | 'help help') words='@COMMANDS@' flags='--help --version' ;;
    # @CASES@
    esac

    if [[ -n $flags && ($current == -* || -z $words$files) ]]; then
        words=$flags
    elif [[ -n $files ]]; then
        compopt -o default 2>/dev/null # with no reply, bash offers file names
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _bsudoku bsudoku
