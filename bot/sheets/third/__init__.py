"""What a sheet needs in 3.5: weapons by name, and the reader of special attacks and qualities."""
