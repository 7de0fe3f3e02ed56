package critic

import (
	"os"
	"path/filepath"
	"testing"
)

// A folder that is listed and missing would exempt whatever is later given its name.
func TestEveryFolderThatIsExemptFromTheGateBannerExists(t *testing.T) {
	for _, dir := range outsideGate {
		if _, err := os.Stat(filepath.Join("..", dir)); err != nil {
			t.Error(err)
		}
	}
}
