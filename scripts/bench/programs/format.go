// Formats every Go file under a folder, as gofmt does.

package main

import (
	"go/format"
	"hash/crc32"
	"os"
	"path/filepath"
)

func main() {
	measure(1, func() uint32 {
		output := crc32.NewIEEE()
		must(filepath.Walk(os.Args[1], func(path string, file os.FileInfo, err error) error {
			if err != nil || !file.Mode().IsRegular() || filepath.Ext(path) != ".go" {
				return err
			}
			source, err := os.ReadFile(path)
			must(err)
			formatted, err := format.Source(source)
			must(err)
			_, err = output.Write(formatted)
			return err
		}))
		return output.Sum32()
	})
}
