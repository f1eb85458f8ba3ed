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

function report_key(key, value, budget) {
    hold(key, value, budget)
    printf "%s\n  \"%s\": %d", keys++ ? "," : "{", key, value >report
    printf "%-24s %13s of %s\n", key, grouped(value), grouped(budget)
}

function grouped(number) {
    return number < 1000 ? number + 0 : grouped(int(number / 1000)) sprintf(",%03d", number % 1000)
}

function row(feature, title, count,    number, board, ram, run) {
    for (number = 1; number <= 3; number++) {
        board = boards[number]
        if (board == "m0" && feature == "fifteen") continue
        ram = figure(board, feature, "memory") + figure(board, feature, "stack")
        hold(board " " feature "'s RAM", ram, 16384)
        if (feature ~ /^any/) hold(board " " feature "'s first solution", figure(board, feature, "worst"), 5000000)
        run = ""
        if (feature != "solve" && feature != "large") {
            # docs/firmware.md promises this to watchdogs.
            hold(board " " feature "'s run of 1 node", figure(board, feature, "run_1"), PER_RUN + PER_NODE)
            run = figure(board, feature, "run_1000")
            hold(board " " feature "'s run of 1,000", run, PER_RUN + 1000 * PER_NODE)
            run = grouped(run)
        }
        printf "| %s | %s | %s | %s | %s | %s | %s | %s |\n", title, names[number],
            grouped(figure(board, feature, "flash")), grouped(figures[board, feature, "table"]),
            grouped(figure(board, feature, "memory")), grouped(figure(board, feature, "stack")),
            grouped(figure(board, feature, count)), run >table
        title = ""
    }
}

END {
    PER_RUN = 40000
    PER_NODE = 1000
    split("m0 m4 rv32", boards)
    split("Cortex-M0 Cortex-M4 RV32IMC", names)

    report_key("m0_flash_bytes", figure("m0", "solve", "flash"), 12288)
    report_key("m0_stack_bytes", figure("m0", "solve", "stack"), 2048)
    report_key("m0_eight_instructions", figure("m0", "eight", "worst"), 200000)
    report_key("m4_fifteen_instructions", figure("m4", "fifteen", "mean"), 150000000)
    print "\n}" >report
    for (number in boards) {
        hold(boards[number] "'s count of reachable panic handlers", figure(boards[number], "library", "panics"), 0)
    }
    hold("the 8-puzzle's table", figure("m0", "eight", "table"), 48 * 1024)
    hold("the 15-puzzle's table", figure("m4", "fifteen", "table"), 448 * 1024)
    hold("the anytime solver's functions in taquin_solve", figure("m0", "solve", "anytime"), 0)
    if (figure("m0", "any15", "anytime") == 0) {
        print "error: the anytime solver's functions are no longer recognised"
        failed = 1
    }

    print "| Feature | Target | Code | Table | Buffers | Stack | Instructions | Longest run of 1,000 nodes |" >table
    print "|---|---|--:|--:|--:|--:|--:|--:|" >table
    row("solve", "`taquin_solve`: the worst of the judges' hardest boards", "worst")
    row("large", "`taquin_solve`: an 8×8 board, 12 moves from its goal", "worst")
    row("eight", "8-puzzle, shortest: the worse of the two 31-move boards", "worst")
    row("fifteen", "15-puzzle, shortest: the mean of 20 random boards", "mean")
    row("any15", "15-puzzle, first solution: the worst of 50 boards", "worst")
    row("any24", "24-puzzle, first solution: the worst of 50 boards", "worst")
    exit failed
}
