// Solves a 15-puzzle through cgo.
package main

// #cgo LDFLAGS: -ltaquin_host
// #include <taquin_host.h>
import "C"

import (
	"fmt"
	"log"
	"unsafe"
)

func main() {
	var host *C.taquin_host
	if status := C.taquin_host_new(nil, nil, &host); status != C.TAQUIN_OK {
		log.Fatal(C.GoString(C.taquin_status_message(status)))
	}
	defer C.taquin_host_free(host)

	board := []C.uint16_t{10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4}
	answer := C.taquin_answer{struct_size: C.sizeof_taquin_answer}
	switch status := C.taquin_host_solve(host, 4, 4, &board[0], nil, 60, &answer); {
	case status < 0 || answer.length == C.TAQUIN_NO_LENGTH:
		log.Fatal(C.GoString(C.taquin_status_message(status)))
	case status == C.TAQUIN_OK:
		fmt.Println(answer.length, "moves, shortest")
	default:
		fmt.Println(answer.length, "moves")
	}
	for _, move := range unsafe.Slice(answer.moves, answer.move_count) {
		fmt.Println(move.source, "to", move.target)
	}
}
