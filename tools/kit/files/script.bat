@echo off
rem ASCII only: cmd reads this file in the computer's own code page.
set "suitable=import sys, sysconfig; sys.exit(not (sys.version.startswith(sys.argv[1] + '.') and sysconfig.get_platform() == 'win-amd64'))"
for %%v in (@PYTHONS@) do (
  py -%%v -c "%suitable%" %%v >nul 2>&1 && (set "python=py -%%v" & goto found)
  python -c "%suitable%" %%v >nul 2>&1 && (set "python=python" & goto found)
)
echo This needs one of these versions of Python, 64-bit: @PYTHONS@. See README.txt.
start "" notepad "%~dp0README.txt"
pause
exit /b 1

:found
%python% -I "%~dp0launch.py" @ACTION@ %*
pause
