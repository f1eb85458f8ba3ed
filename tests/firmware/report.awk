# Reads lines of "BOARD FEATURE FIGURE VALUE", writes the files `report` and `table`, and fails if a budget is passed.

{ figures[$1, $2, $3] = $4 }

function figure(board, feature, name) {
    if ((board, feature, name) in figures) return figures[board, feature, name]
    print "error: " board " " feature " has no " name
    failed = 1
}

function hold(what, value, budget) {
    if (value > budget) {
        print "error: " what " is " value ", over its budget of " budget
        failed = 1
    }
}

function ram(board, feature) {
    return figure(board, feature, "memory") + figure(board, feature, "stack")
}

# Holds a job on the Cortex-M0 to its budgets, and reports its image.
function image(feature, code_budget, ram_budget,    code) {
    code = figure("m0", feature, "flash")
    hold(feature "'s code", code, code_budget)
    hold(feature "'s RAM", ram("m0", feature), ram_budget)
    printf "%s\n    \"%s\": {\"elf\": \"%s/%s-library.elf\", \"code_bytes\": %d, \"ram_bytes\": %d}",
        listed++ ? "," : "", feature, images, feature, code, ram("m0", feature) >report
    printf "%-9s code %6s of %6s, RAM %5s of %5s\n", feature, grouped(code), grouped(code_budget),
        grouped(ram("m0", feature)), grouped(ram_budget)
}

function grouped(number) {
    return number < 1000 ? number + 0 : grouped(int(number / 1000)) sprintf(",%03d", number % 1000)
}

function row(feature, title, count,    number, board, run, per_run) {
    for (number = 1; number <= 3; number++) {
        board = boards[number]
        if (board == "m0" && feature == "fifteen") continue
        hold(board " " feature "'s RAM", ram(board, feature), 16384)
        if (feature ~ /^(simple|anytime|general)$/) {
            hold(board " " feature "'s first solution", figure(board, feature, "worst"), 5000000)
        }
        run = ""
        if (feature !~ /^(exact|solve|large|game)$/) {
            # docs/firmware.md promises this to watchdogs.
            per_run = feature == "general" ? PER_GENERAL_RUN : PER_RUN
            hold(board " " feature "'s run of 1 node", figure(board, feature, "run_1"), per_run + PER_NODE)
            run = figure(board, feature, "run_1000")
            hold(board " " feature "'s run of 1,000", run, per_run + 1000 * PER_NODE)
            run = grouped(run)
        }
        printf "| %s | %s | %s | %s | %s | %s | %s | %s |\n", (title == "-" ? "" : title), names[number],
            grouped(figure(board, feature, "flash")), grouped(figures[board, feature, "table"]),
            grouped(figure(board, feature, "memory")), grouped(figure(board, feature, "stack")),
            grouped(figure(board, feature, count)), run >table
        title = "-"
    }
}

END {
    PER_RUN = 40000
    PER_GENERAL_RUN = 100000
    PER_NODE = 1000
    split("m0 m4 rv32", boards)
    split("Cortex-M0 Cortex-M4 RV32IMC", names)

    print "{" >report
    printf "  \"images\": {" >report
    image("exact", 4096, 512)
    image("solve", 10240, 1408)
    image("game", 4096, 256)
    image("shortest", 20480, 4096)
    image("anytime", 40960, 6144)
    image("general", 61440, 16384)
    print "\n  }\n}" >report

    hold("the count of instructions for the hardest 8-puzzle with its table", figure("m0", "exact", "worst"), 25000)
    hold("taquin_solve's count of instructions", figure("m0", "solve", "worst"), 5027625)
    hold("the mean count of instructions for a 15-puzzle", figure("m4", "fifteen", "mean"), 55000000)
    hold("the 8-puzzle's table", figure("m4", "exact", "table"), 48 * 1024)
    hold("the 15-puzzle's table", figure("m4", "fifteen", "table"), 448 * 1024)
    hold("an anytime guide's solution", figure("m0", "anytime", "last_moves"),
        figure("m0", "anytime", "first_moves") - 1)
    for (number in boards) {
        hold(boards[number] "'s count of reachable panic handlers", figure(boards[number], "library", "panics"), 0)
    }
    hold("the anytime solver's functions in taquin_solve", figure("m0", "solve", "anytime"), 0)
    if (figure("m0", "anytime", "anytime") == 0) {
        print "error: the anytime solver's functions are no longer recognised"
        failed = 1
    }

    print "| Job | Target | Code | Table | Buffers | Stack | Instructions | Longest run of 1,000 nodes |" >table
    print "|---|---|--:|--:|--:|--:|--:|--:|" >table
    row("exact", "`exact`: the worse of the two 31-move 8-puzzles", "worst")
    row("solve", "`solve`: the worst of the judges' hardest boards", "worst")
    row("large", "`solve`: an 8×8 board, 12 moves from its goal", "worst")
    row("game", "`game`: the longest of 20 scrambles of a 15-puzzle", "worst")
    row("shortest", "`shortest`: the mean of 5 easy 15-puzzles", "mean")
    row("fifteen", "`shortest`: the mean of 20 random 15-puzzles", "mean")
    row("simple", "`simple`: the worst of 20 random 15-puzzles", "worst")
    row("anytime", "`anytime`: the first solution, in the worst of 5 random 15-puzzles", "worst")
    row("general", "`general`: the first solution, in the worst of 15 boards of five puzzles up to 5×5", "worst")
    printf "\nThe anytime guide's first solutions have a mean of %d moves, and %d after 100,000 more nodes.",
        figure("m0", "anytime", "first_moves"), figure("m0", "anytime", "last_moves") >table
    printf " The whole games take %s and %s bytes of flash, and %s and %s of RAM with their stacks.",
        grouped(figure("m0", "eight-game", "flash")), grouped(figure("m0", "fifteen-game", "flash")),
        grouped(figure("m0", "eight-game", "memory")), grouped(figure("m0", "fifteen-game", "memory")) >table
    printf " The context takes %s bytes of code on the Cortex-M0.\n", grouped(figure("m0", "context", "flash")) >table
    exit failed
}
