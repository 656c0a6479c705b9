// Renders a page of a shop's catalogue with html/template.

package main

import (
	"fmt"
	"hash/crc32"
	"html/template"
	"strings"
)

const source = `<h1>{{.Title | upper}}</h1>
<table>{{range $index, $product := .Products}}{{template "row" $product}}{{end}}</table>
{{define "row"}}<tr class="{{if gt .Stock 0}}available{{else}}gone{{end}}">
<td><a href="/product?name={{.Name}}">{{.Name}}</a></td><td>{{printf "%.2f" .Price}}</td>
<td>{{range .Tags}}<span>{{.}}</span>{{else}}none{{end}}</td></tr>{{end}}`

type product struct {
	Name  string
	Cents int
	Stock int
	Tags  []string
}

func (p product) Price() float64 { return float64(p.Cents) / 100 }

type page struct {
	Title    string
	Products []product
}

func main() {
	const pages = 300
	catalogue := page{Title: "Pots & pans"}
	tags := []string{"steel", "<new>", "on sale"}
	for i := 0; i < 40; i++ {
		catalogue.Products = append(catalogue.Products,
			product{fmt.Sprintf("Pan %d\"", i), 499 + i*150, i % 5, tags[:i%4]})
	}
	layout := template.Must(template.New("page").Funcs(template.FuncMap{"upper": strings.ToUpper}).Parse(source))
	measure(pages, func() uint32 {
		output := crc32.NewIEEE()
		for i := 0; i < pages; i++ {
			must(layout.Execute(output, catalogue))
		}
		return output.Sum32()
	})
}
