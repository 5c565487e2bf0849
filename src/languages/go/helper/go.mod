module truegraph/helper

go 1.18
