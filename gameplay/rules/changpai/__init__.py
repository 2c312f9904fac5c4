"""Sichuan Changpai 四川长牌, also called 川牌."""
