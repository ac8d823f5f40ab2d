#compdef rayquilt
# Commands, options, boards and scenes come from the tool itself.

_rayquilt_listed() {
    compadd -- ${(f)"$($words[1] $1 2>/dev/null | awk 'NR > 1 { print $1 }')"}
}

local -a choices
local previous=$words[CURRENT-1]
if compset -P 1 '--*='; then
    previous=${IPREFIX%=}
fi
if ((CURRENT == 2)); then
    choices=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z]*\)   *\(.*\)/\1:\2/p')"})
    _describe command choices
elif [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($words[1] help $words[2] 2>/dev/null |
        sed -n 's/^  ... \(--[a-z-]*\).*  \(.*\)/\1:\2/p')"})
    _describe option choices
else
    case $previous in
    --board | --flash) compadd microbit-any; _rayquilt_listed boards ;;
    --emulate) _rayquilt_listed boards ;;
    -p | --port | --programmer) compadd auto; _rayquilt_listed ports ;;
    --up) compadd x y z ;;
    -D | --define | --fps | --pixel | --triangles | --view | --osccal) ;;
    --size | --samples | --frames | --baud | --broker | --name | --timeout | --audit | --serve) ;;
    -o | --output | --quilt | --report | --log-wire | --ca-file | --password-file) _files ;;
    *)
        [[ $words[2] == export ]] || _rayquilt_listed scenes
        _files
        ;;
    esac
fi
