import sys

from paiju.cli.main import main

sys.exit(main())
