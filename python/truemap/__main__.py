import sys

from truemap._command import main

sys.exit(main())
