// Command accesslog parses, filters and counts the lines of a web server's log.  It is written the
// plain way, with no pools and no reused buffers.  Its cost per line goes to standard error.
package main

import (
	"fmt"
	"os"
	"runtime"
	"sort"
	"strconv"
	"time"
)

type parameter struct{ name, value string }

type address struct {
	segments []string
	query    []parameter
}

type request struct {
	method string
	target *address
	status int
	size   int
}

type syntaxError struct{ field string }

func (e *syntaxError) Error() string { return "malformed " + e.field }

func cut(text string, separator byte) (before, after string) {
	for i := 0; i < len(text); i++ {
		if text[i] == separator {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func split(text string, separator byte) []string {
	var pieces []string
	for text != "" {
		var piece string
		if piece, text = cut(text, separator); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func parseNumber(field, text string) (int, error) {
	number := 0
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			return 0, &syntaxError{field}
		}
		number = number*10 + int(digit-'0')
	}
	return number, nil
}

func parseAddress(text string) *address {
	path, query := cut(text, '?')
	parsed := &address{segments: split(path, '/')}
	for _, pair := range split(query, '&') {
		name, value := cut(pair, '=')
		parsed.query = append(parsed.query, parameter{name, value})
	}
	return parsed
}

func parseRequest(line string) (*request, error) {
	fields := split(line, ' ')
	if len(fields) != 4 {
		return nil, &syntaxError{"line"}
	}
	status, err := parseNumber("status", fields[2])
	if err != nil {
		return nil, err
	}
	size, err := parseNumber("size", fields[3])
	if err != nil {
		return nil, err
	}
	return &request{fields[0], parseAddress(fields[1]), status, size}, nil
}

type filter interface{ accepts(*request) bool }

type statusBelow int

func (limit statusBelow) accepts(r *request) bool { return r.status < int(limit) }

type lacksParameter string

func (name lacksParameter) accepts(r *request) bool {
	for _, p := range r.target.query {
		if p.name == string(name) {
			return false
		}
	}
	return true
}

func acceptedByAll(r *request, filters ...filter) bool {
	for _, f := range filters {
		if !f.accepts(r) {
			return false
		}
	}
	return true
}

type total struct{ requests, bytes int }

type summary struct {
	sections  map[string]*total
	malformed int
}

func (s *summary) add(line string) {
	r, err := parseRequest(line)
	if err != nil {
		s.malformed++
		return
	}
	if !acceptedByAll(r, statusBelow(400), lacksParameter("probe")) {
		return
	}
	if t := s.sections[r.method+" /"+r.target.segments[0]]; t != nil {
		t.requests++
		t.bytes += r.size
	}
}

func (s *summary) print() {
	var names []string
	for name := range s.sections {
		names = append(names, name)
	}
	sort.Strings(names)
	for _, name := range names {
		fmt.Printf("%-12s %6d requests %10d bytes\n", name, s.sections[name].requests, s.sections[name].bytes)
	}
	fmt.Println(s.malformed, "malformed lines")
}

func sampleLog(count int) []string {
	targets := []string{
		"GET /api/v2/orders/1804?expand=items&lang=en", "POST /api/v2/orders", "GET /static/css/site.css",
		"GET /api/health?probe=1", "GET /search?q=blue+kettle&page=2&sort=price",
	}
	statuses := []string{"200", "200", "304", "200", "404", "200", "-"}
	lines := make([]string, count)
	for i := range lines {
		lines[i] = targets[i%len(targets)] + " " + statuses[i%len(statuses)] + " " + strconv.Itoa(i*37%9000)
	}
	return lines
}

func main() {
	lines := sampleLog(300000)
	s := &summary{sections: map[string]*total{
		"GET /api": {}, "POST /api": {}, "GET /static": {}, "GET /search": {},
	}}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for _, line := range lines {
		s.add(line)
	}
	spent := time.Since(start)
	runtime.ReadMemStats(&after)

	s.print()
	count := float64(len(lines))
	fmt.Fprintf(os.Stderr, "%.1f %.0f %.0f\n", float64(after.Mallocs-before.Mallocs)/count,
		float64(after.TotalAlloc-before.TotalAlloc)/count, float64(spent)/count)
}
