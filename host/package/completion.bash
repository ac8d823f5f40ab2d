# Completion of rayquilt for bash. Commands, options, boards and scenes come from the tool itself.

_rayquilt_listed() {
    "$1" "$2" 2>/dev/null | awk 'NR > 1 { print $1 }'
}

_rayquilt() {
    local tool=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$tool" --help | awk '/^  [a-z]+  / { print $1 }')"
    elif [[ $word == -* ]]; then
        choices=$("$tool" help "$command" 2>/dev/null | sed -n 's/^  ... \(--[a-z-]*\).*/\1/p')
    else
        case $previous in
        --board | --flash) choices="microbit-any $(_rayquilt_listed "$tool" boards)" ;;
        --emulate) choices=$(_rayquilt_listed "$tool" boards) ;;
        -p | --port | --programmer) choices="auto $(_rayquilt_listed "$tool" ports)" ;;
        --up) choices='x y z' ;;
        -D | --define | --fps | --pixel | --triangles | --view | --osccal) ;;
        --size | --samples | --frames | --baud | --broker | --name | --timeout | --audit | --serve) ;;
        -o | --output | --quilt | --report | --log-wire | --ca-file | --password-file) _rayquilt_files ;;
        *)
            [[ $command == export ]] || choices=$(_rayquilt_listed "$tool" scenes)
            _rayquilt_files
            ;;
        esac
    fi
    local choice
    for choice in $choices; do
        [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done
}

_rayquilt_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
}

complete -F _rayquilt rayquilt
