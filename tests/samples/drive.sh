#!/usr/bin/env bash
# drive.sh PROGRAM STEP...
# Runs a sample with --report on a virtual display of its own, and plays the steps as a user:
#   "click X Y"     presses the left button there, in the window's pixels
#   "down X Y"      presses it there and keeps it down
#   "move X Y"      moves the pointer
#   "up"            lets the button go
#   "key KEY"       taps a key, by its X name: Left, space, a
#   "hold KEY"      presses a key and keeps it down
#   "release KEY"   lets it go
#   "await TEXT"    waits until the window's title ends with TEXT
#   "run COMMAND"   runs a command on that display, such as one that takes a screenshot
# Then it presses Escape. The output and exit status are the sample's.
set -euo pipefail

declare -ri patience_seconds=60
declare -r program=$1
shift

scratch=$(mktemp -d)
declare -i server=0 sample=0
clean_up() {
    local -i process
    for process in "$sample" "$server"; do
        if ((process != 0)) && kill "$process" 2>/dev/null; then wait "$process" || true; fi
    done
    rm -rf "$scratch"
}
trap clean_up EXIT

# await_window PATTERN: prints the id of the window whose title matches.
await_window() {
    local -ri deadline=$((SECONDS + patience_seconds))
    until xdotool search --onlyvisible --name "$1"; do
        if ((SECONDS > deadline)) || ! kill -0 "$sample" 2>/dev/null; then
            echo "drive.sh: no window got the title '$1'" >&2
            return 1
        fi
        sleep 0.1
    done
}

# Xvfb picks a free display, and names it once it is ready.
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>"$scratch/display" >&2 &
server=$!
read -r -t "$patience_seconds" display <"$scratch/display"
export DISPLAY=:$display

# These keep the sample off the desktop that the tests were started from, and out of GPU drivers.
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export QT_QPA_PLATFORM=xcb QT_SCALE_FACTOR=1 LIBGL_ALWAYS_SOFTWARE=1
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
(cd "$scratch" && exec "$program" --report) &
sample=$!
window=$(await_window '^Thud on ')

for step in "$@"; do
    read -ra words <<<"$step"
    case ${words[0]} in
        click) xdotool mousemove --window "$window" "${words[1]}" "${words[2]}" click 1 ;;
        down) xdotool mousemove --window "$window" "${words[1]}" "${words[2]}" mousedown 1 ;;
        move) xdotool mousemove --window "$window" "${words[1]}" "${words[2]}" ;;
        up) xdotool mouseup 1 ;;
        key) xdotool windowfocus --sync "$window" key "${words[1]}" ;;
        hold) xdotool windowfocus --sync "$window" keydown "${words[1]}" ;;
        release) xdotool keyup "${words[1]}" ;;
        await) await_window "${step#await }\$" >/dev/null ;;
        run) "${words[@]:1}" ;;
        *) echo "drive.sh: unknown step '$step'" >&2 && exit 2 ;;
    esac
done

xdotool windowfocus --sync "$window" key Escape
wait "$sample"
sample=0
