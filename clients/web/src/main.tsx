import "./styles/theme.css";
