@echo off
rem ASCII only, up to chcp: cmd reads this file in the computer's own code page.
if not exist "%~dp0python\python.exe" goto incomplete
"%~dp0python\python.exe" -I -B "%~dp0launch.py" @ACTION@ %*
pause
exit /b

:incomplete
chcp 65001 >nul
echo 请先解压整个安装包（右键，全部解压缩），再双击解压出来的这个文件。
echo Extract the whole kit first (right-click, Extract All), then double-click this file there.
pause
exit /b 1
