#version 330 core

out float lit;

void main() {
    lit = 0.0;
}
