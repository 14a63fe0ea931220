"""The labels of one page, and what each gesture does to them."""
